package repl

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/value"
)

// completeJSONata completes the end of half-typed JSONata.
func (s *Session) completeJSONata(code string) (start int, _ []string) {
	tokens, typed := slices.Collect(syntax.Tokens(code)), ""
	if n := len(tokens) - 1; n >= 0 && (tokens[n].End == len(code) || tokens[n].Unclosed) {
		switch last := tokens[n]; last.Kind {
		case syntax.VariableToken:
			return last.Start, withPrefix(code[last.Start:], s.jsonataVariables())
		case syntax.NameToken:
			tokens, typed = tokens[:n], code[last.Start:]
		case syntax.SymbolToken:
		default:
			return len(code), nil
		}
	}
	return len(code) - len(typed), s.completeName(ownerOfNextName(code, tokens), strings.TrimPrefix(typed, "`"))
}

// jsonataVariables returns all that can follow a $. A variable hides the function of its name.
func (s *Session) jsonataVariables() []string {
	names, vars := []string{"$states."}, s.vars.all()
	for name := range vars.Keys() {
		names = append(names, "$"+name)
	}
	for _, name := range jsonata.Names() {
		if _, hidden := vars.Get(name[1:]); !hidden {
			names = append(names, name+"(")
		}
	}
	return names
}

// ownerOfNextName returns an expression for the objects in which a name after the tokens
// would be looked up, or "". After a dot that is the path so far. Elsewhere it is the
// path that the brackets around it follow.
func ownerOfNextName(code string, tokens []syntax.Token) string {
	type level struct {
		path, item string // the path so far, and the context item
		stepOf     string // if the path ends in .$f, what comes before that
		open       int    // the offset of the bracket that left this level
	}
	var (
		at     level
		around []level
	)
	owner := func() string {
		if path, dotted := strings.CutSuffix(at.path, "."); dotted {
			return path
		}
		return at.item
	}
	for _, token := range tokens {
		switch text, dotted := code[token.Start:token.End], strings.HasSuffix(at.path, "."); {
		case token.Kind == syntax.CommentToken:
		case text == "$":
			at.path = owner()
		case token.Kind == syntax.VariableToken:
			if at.stepOf = ""; dotted {
				at.stepOf = owner()
			}
			at.path = text
		case token.Kind == syntax.NameToken && owner() != "", dotted && (text == "*" || text == "**"):
			at.path = owner() + "." + text
		case (text == "." || text == "^") && at.path != "":
			at.path += text
		case text == "[" || text == "(" || text == "{":
			at.open = token.Start
			around = append(around, at)
			if items := strings.TrimRight(at.path, ".^"); items != "" && (text != "(" || items != at.path) { // not a call
				at.item = items
			} else if items != "" && at.stepOf != "" {
				at.item = at.stepOf
			}
			at.path, at.stepOf = "", ""
		case (text == "]" || text == ")" || text == "}") && len(around) > 0:
			at, around = around[len(around)-1], around[:len(around)-1]
			at.path += code[at.open:token.End]
		default:
			at.path = ""
		}
	}
	return owner()
}

// completeName returns the keys of the objects that an expression gives, also in arrays,
// that start with what is typed.
func (s *Session) completeName(owner, typed string) (names []string) {
	if owner == "$states" {
		return withPrefix(typed, []string{"input", "context", "result", "errorOutput"})
	}
	program, err := jsonata.Compile(owner, &jsonata.Config{Limits: eval.Limits{Steps: mostCompletionSteps}})
	if err != nil {
		return nil
	}
	env := s.env(nil)
	env.Vars = s.vars.all()
	v, _ := program.Eval(context.Background(), env) // a failure has no keys
	seen := map[string]bool{}
	var collect func(v value.Value)
	collect = func(v value.Value) {
		for _, element := range v.Elements() {
			collect(element)
		}
		for key := range v.Keys() {
			if strings.HasPrefix(key, typed) && !seen[key] && !strings.Contains(key, "`") {
				seen[key], names = true, append(names, jsonataName(key))
			}
		}
	}
	collect(v)
	return names
}

// jsonataName writes a key as a step of a path, in backquotes if it needs them.
func jsonataName(key string) string {
	isPlain := key != "" && !unicode.IsDigit(rune(key[0])) && !strings.ContainsFunc(key, func(r rune) bool { return !isNameRune(r) })
	if isPlain && !slices.Contains([]string{"true", "false", "null"}, key) {
		return key
	}
	return "`" + key + "`"
}
