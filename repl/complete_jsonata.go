package repl

import (
	"slices"
	"strings"
	"unicode"

	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/jsonata"
	"github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/value"
)

// jsonataBefore returns the JSONata that the start of a line ends in, with the entry's earlier lines.
func (s *Session) jsonataBefore(before string) (code string, ok bool) {
	ranges := s.JSONataIn(before)
	if len(ranges) == 0 || ranges[len(ranges)-1].End != len(before) {
		return "", false
	}
	return strings.TrimPrefix(strings.TrimLeft(s.pending.jsonata, " "), "{%") + before[ranges[len(ranges)-1].Start:], true
}

// completeJSONata completes the end of half-typed JSONata.
func (p *probe) completeJSONata(code string) (start int, _ []Candidate) {
	tokens, typed := slices.Collect(syntax.Tokens(code)), ""
	if n := len(tokens) - 1; n >= 0 && (tokens[n].End == len(code) || tokens[n].Unclosed) {
		switch last := tokens[n]; last.Kind {
		case syntax.VariableToken:
			return last.Start, p.completeVariable(code[last.Start:])
		case syntax.NameToken:
			tokens, typed = tokens[:n], code[last.Start:]
		case syntax.SymbolToken:
		default:
			return len(code), nil
		}
	}
	return len(code) - len(typed), p.completeName(ownerOfNextName(code, tokens), strings.TrimPrefix(typed, "`"))
}

func statesCandidate() Candidate {
	return Candidate{Text: "$states.", doc: "The input and the context, in JSONata."}
}

// completeVariable completes a name with a $. A variable hides the function of its name.
func (p *probe) completeVariable(typed string) []Candidate {
	candidates := withPrefix(typed, append([]Candidate{statesCandidate()}, p.variables()...))
	for _, name := range jsonata.Names() {
		if _, hidden := p.vars.get(name[1:]); !hidden && strings.HasPrefix(name, typed) {
			candidates = append(candidates, jsonataCandidate(name, "("))
		}
	}
	return candidates
}

// completeName returns the keys of the objects that an expression gives, also in arrays,
// that start with what is typed.
func (p *probe) completeName(owner, typed string) (names []Candidate) {
	if owner == "$states" {
		names = []Candidate{valued("input", p.input), valued("context", p.contextObject()), outcome("result", p.result), outcome("errorOutput", p.errorOutput)}
		return withPrefix(typed, names)
	}
	var objects []value.Value
	var collect func(v value.Value)
	collect = func(v value.Value) {
		if v.Kind() == value.KindObject {
			objects = append(objects, v)
		}
		for _, element := range v.Elements() {
			if p.spend(1) {
				collect(element)
			}
		}
	}
	v, _ := p.try(explain.Subject{Expr: "{% " + owner + " %}"}) // a failure has no keys
	collect(v)
	for key, member := range p.members(objects, typed) {
		if !strings.Contains(key, "`") {
			names = append(names, valued(jsonataName(key), member))
		}
	}
	return names
}

func outcome(name string, v *value.Value) Candidate {
	if v == nil {
		return Candidate{Text: name, doc: "not set"}
	}
	return valued(name, *v)
}

// jsonataName writes a key as a step of a path, in backquotes if it needs them.
func jsonataName(key string) string {
	isPlain := key != "" && !unicode.IsDigit(rune(key[0])) && !strings.ContainsFunc(key, func(r rune) bool { return !isNameRune(r) })
	if isPlain && !slices.Contains([]string{"true", "false", "null"}, key) {
		return key
	}
	return "`" + key + "`"
}
