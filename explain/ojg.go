package explain

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/ohler55/ojg/jp"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// Ojg cannot be stopped or bounded, so it is asked only what it answers quickly.
const (
	longestPath     = 1000
	largestDocument = 4 << 20
	mostWork        = 50_000_000
)

// commonMatches returns, as an array, what common JSONPath selects. The path may start
// at $$ or at a variable.
func commonMatches(path string, env eval.Env) (matches value.Value, err error) {
	path = strings.TrimSpace(path)
	end := strings.IndexAny(path+".", ".[")
	document := env.Input
	if root := path[:end]; root == "$$" {
		document = env.Context
	} else if root != "$" {
		var ok bool
		if document, ok = env.Vars.Get(strings.TrimPrefix(root, "$")); !ok {
			return value.Value{}, errors.New("the path does not start at $")
		}
	}
	path = "$" + path[end:]
	if len(path) > longestPath || work(path, document) > mostWork || document.Size() > largestDocument {
		return value.Value{}, errors.New("the job is too large to ask")
	}
	defer func() {
		if recover() != nil { // ojg reports some bad filters so
			err = errors.New("it cannot evaluate the path")
		}
	}()
	expr, err := jp.ParseString(path)
	if err != nil {
		return value.Value{}, errors.New("it cannot read the path")
	}
	return fromOjg(expr.Get(toOjg(document))), nil
}

// work is a rough bound on the values that ojg visits.
func work(path string, document value.Value) float64 {
	n := float64(document.Size())
	for range strings.Count(path, "..") {
		n *= float64(document.Depth() + 1)
	}
	for part := range strings.SplitSeq(path, "]") {
		n *= float64(strings.Count(part, ",") + 1)
	}
	if strings.Count(path, "$") > 1 { // a filter reads the whole document again for each value
		fanOuts := strings.Count(path, "*") + strings.Count(path, "..") + strings.Count(path, "?")
		n *= math.Pow(float64(document.Size()), float64(max(fanOuts-1, 0)))
	}
	return n
}

// agree reports whether common JSONPath's matches are, in any order, what Step
// Functions gives for a path: one value if it is definite, or else an array.
func agree(matches, ours value.Value, definite bool) bool {
	if definite {
		ours = value.Array(ours)
	}
	sorted := func(array value.Value) []string {
		texts := make([]string, array.Len())
		for i, element := range array.Elements() {
			texts[i] = fromOjg(toOjg(element)).String() // ojg drops the spelling of numbers
		}
		slices.Sort(texts)
		return texts
	}
	return slices.Equal(sorted(matches), sorted(ours))
}

// pathAt returns the outermost path that holds an offset of an expression. It goes
// by tokens and not by the tree, so that it finds a path that Step Functions refuses.
func pathAt(src string, offset int) (path parser.Span, ok bool) {
	if strings.HasPrefix(strings.TrimSpace(src), "$") {
		return parser.Span{End: len(src)}, true
	}
	inPath, depth := false, 0 // depth counts the brackets open within the path
	for token := range parser.Tokens(src) {
		if depth <= 0 && (token.Kind == parser.SpaceToken || token.Text == "," || token.Text == ")") {
			inPath = false
		}
		switch {
		case !inPath && token.Start > offset:
			return path, offset < path.End
		case !inPath && token.Text[0] == '$':
			inPath, depth, path.Start = true, 0, token.Start
		case token.Kind == parser.OpenToken:
			depth++
		case token.Kind == parser.CloseToken:
			depth--
		}
		if inPath {
			path.End = token.End
		}
	}
	return path, offset < path.End
}

// An object shows ojg an object in its own key order.
type object struct{ value.Value }

func (o *object) ValueForKey(key string) (any, bool) {
	member, ok := o.Get(key)
	return toOjg(member), ok
}

func (o *object) Keys() []string           { return slices.Collect(o.Value.Keys()) }
func (*object) SetValueForKey(string, any) {}
func (*object) RemoveValueForKey(string)   {}

func toOjg(v value.Value) any {
	switch v.Kind() {
	case value.KindObject:
		return &object{v}
	case value.KindArray:
		elements := make([]any, v.Len())
		for i, element := range v.Elements() {
			elements[i] = toOjg(element)
		}
		return elements
	}
	return v.ToGo()
}

func fromOjg(v any) value.Value {
	switch v := v.(type) {
	case *object:
		return v.Value
	case []any:
		elements := make([]value.Value, len(v))
		for i, element := range v {
			elements[i] = fromOjg(element)
		}
		return value.Array(elements...)
	}
	scalar, _ := value.FromGo(v) // it came from a Value
	return scalar
}
