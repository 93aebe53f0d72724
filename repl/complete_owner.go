package repl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/jsonata/syntax"
)

// ownerOfNextName returns an expression for the objects in which a name after the tokens
// would be looked up, or "". After a dot that is the path so far. Elsewhere it is the
// path that the brackets around it follow.
func ownerOfNextName(code string, tokens []syntax.Token) string {
	r := pathReader{code: code, bound: map[string]string{}}
	for _, token := range tokens {
		if token.Kind != syntax.CommentToken {
			r.read(token)
		}
	}
	return r.owner()
}

// A pathReader follows the paths in JSONata that is too unfinished to parse.
type pathReader struct {
	level
	around   []level
	code     string
	previous string            // the text of the token before
	bound    map[string]string // an expression for each of the code's own variables, as far as known
}

// A level is the state of a pathReader inside one pair of brackets.
type level struct {
	path, item string // the path so far, and the context item
	stepOf     string // if the path ends in .$f, what comes before that
	open       int    // the offset of the bracket that opened the level inside this one

	assigns string // the variable on the left of :=
	piped   string // the path on the left of ~>
	callee  string // the name before the bracket, if this level holds a call's arguments
	first   string // the first of those arguments
}

func (l *level) owner() string {
	if path, dotted := strings.CutSuffix(l.path, "."); dotted {
		return path
	}
	return l.item
}

func (r *pathReader) read(token syntax.Token) {
	text, dotted := r.code[token.Start:token.End], strings.HasSuffix(r.path, ".")
	switch {
	case text == "$":
		r.path = r.owner()
	case token.Kind == syntax.VariableToken:
		r.variable(text, dotted)
	case token.Kind == syntax.NameToken && r.owner() != "", dotted && (text == "*" || text == "**"):
		r.path = r.owner() + "." + text
	case (text == "." || text == "^") && r.path != "":
		r.path += text
	case text == "[" || text == "(" || text == "{":
		r.enter(token.Start, text == "(")
	case (text == "]" || text == ")" || text == "}") && len(r.around) > 0:
		r.level, r.around = r.around[len(r.around)-1], r.around[:len(r.around)-1]
		r.path += r.code[r.open:token.End]
	default:
		r.endPath(text)
	}
	r.previous = text
}

func (r *pathReader) variable(name string, dotted bool) {
	if r.previous == "(" && r.callee == "function" { // its first parameter
		call := r.around[len(r.around)-1]
		delete(r.bound, name)
		if slices.Contains([]string{"$map", "$filter", "$single", "$sort"}, call.callee) {
			r.bound[name] = call.first
		}
	}
	r.stepOf = ""
	if dotted {
		r.stepOf = r.owner()
	}
	r.path = cmp.Or(r.bound[name], name)
}

// enter starts the level inside the bracket at an offset.
func (r *pathReader) enter(offset int, isRound bool) {
	r.open = offset
	inner := level{item: r.item}
	if items := strings.TrimRight(r.path, ".^"); items != "" && (!isRound || items != r.path) { // not a call
		inner.item = items
	} else if items != "" && r.stepOf != "" {
		inner.item = r.stepOf
	}
	if isRound {
		inner.callee, inner.first = r.previous, r.piped
	}
	r.piped = ""
	r.level, r.around = inner, append(r.around, r.level)
}

// endPath notes what the token after a path does with it.
func (r *pathReader) endPath(token string) {
	switch token {
	case ":=":
		r.assigns = r.previous
	case ";":
		r.bound[r.assigns], r.assigns = r.path, ""
	case "~>":
		r.piped = r.path
	case ",":
		r.first = cmp.Or(r.first, r.path)
	}
	r.path = ""
}
