// Package literal finds text that looks like an expression where nothing evaluates it,
// as when a key lacks its ".$". AWS accepts such text and passes it on.
//
// [Pieces] walks a payload template, and [Piece.Suspect] judges one value in it.
package literal

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/lazy"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// A Piece is a value somewhere in a template.
type Piece struct {
	Value value.Value
	Key   string   // that holds it, or "" for an element of an array or the whole template
	Path  []string // from the template; the next piece may overwrite it
}

// Pieces iterates over a template and every value in it. It does not look under a key that ends in .$.
func Pieces(template value.Value) iter.Seq[Piece] {
	return func(yield func(Piece) bool) { Piece{Value: template}.walk(yield) }
}

func (p Piece) walk(yield func(Piece) bool) (goOn bool) {
	goOn = yield(p)
	if !goOn || strings.HasSuffix(p.Key, ".$") {
		return goOn
	}
	for i, element := range p.Value.Elements() {
		if !(Piece{element, "", append(p.Path, strconv.Itoa(i))}).walk(yield) {
			return false
		}
	}
	for key, member := range p.Value.Members() {
		if !(Piece{member, key, append(p.Path, key)}).walk(yield) {
			return false
		}
	}
	return true
}

// Pointer returns the piece's place, given the JSON Pointer of its template.
func (p Piece) Pointer(template string) string {
	pointer := []string{template}
	for _, token := range p.Path {
		pointer = append(pointer, string(jsontext.Pointer("").AppendToken(token)))
	}
	return strings.Join(pointer, "")
}

// A Likeness is a kind of expression, in words.
type Likeness string

// What text can look like.
const (
	Path    Likeness = "a path"
	Call    Likeness = "a call"
	JSONata Likeness = "JSONata"
)

// LooksLike returns what the whole of a piece resembles, or "". A name after a $ counts
// only if it is a variable's.
func (p Piece) LooksLike(isVariable func(name string) bool) Likeness {
	if p.Value.Kind() != value.KindString {
		return ""
	}
	text := p.Value.Text()
	if strings.HasPrefix(text, "{%") && strings.HasSuffix(text, "%}") {
		return JSONata
	}
	if !strings.HasPrefix(text, "$") && !strings.HasPrefix(text, "States.") {
		return ""
	}
	if name, _, _ := strings.Cut(text, "("); strings.HasSuffix(text, ")") && slices.Contains(intrinsics.Names(), name) {
		return Call // even with a slip in its quoting
	}
	tree, _ := parser.Parse(text)
	switch tree := tree.(type) {
	case *parser.Call:
		return Call
	case *parser.Path:
		switch {
		case p.isForReceiver():
		case tree.Root == parser.Variable && !isVariable(tree.Name): // such as $LATEST
		case text == "$" && !slices.Contains([]string{"payload", "input", "message", "messagebody", "body", "detail", "data"}, strings.ToLower(p.Key)):
		case len(tree.Steps) == 1 && tree.Steps[0].Dotted && strings.Trim(tree.Steps[0].Key, "0123456789") == "" && tree.Steps[0].Key != "": // $.99
		default:
			return Path
		}
	}
	return ""
}

// isForReceiver reports whether the key names a path that the service evaluates.
func (p Piece) isForReceiver() bool { return strings.HasSuffix(strings.ToLower(p.Key), "jsonpath") }

// Suspect returns a warning if a piece of a JSONPath template is, or holds, what looks like an
// expression. The likeness is that of the whole piece. The template is at the given JSON Pointer.
func (p Piece) Suspect(template string, isVariable func(name string) bool) (_ diag.Diagnostic, _ Likeness, found bool) {
	if strings.HasSuffix(p.Key, ".$") {
		return diag.Diagnostic{}, "", false
	}
	var hint string
	what := p.LooksLike(isVariable)
	switch {
	case what == "":
		path, found := p.pathInText(isVariable)
		if !found {
			return diag.Diagnostic{}, "", false
		}
		d := warning("this path is inside text, so it is passed on as it is", "build the text with States.Format, under a key that ends in .$")
		return d.In(diag.Site{Pointer: p.Pointer(template), Source: p.Value.Text()}, path), "", true
	case what == JSONata:
		hint = `JSONata needs "QueryLanguage": "JSONata"`
	case p.Key == "":
		hint = "elements are never evaluated; build the array with States.Array(...) under a key that ends in .$"
	default:
		hint = "name the field " + wording.Quote(p.Key+".$")
	}
	return warning("this looks like "+string(what)+", but is passed on as text", hint).At(p.Pointer(template)), what, true
}

func warning(message, hint string) diag.Diagnostic {
	return diag.New(diag.Suspect, diag.LiteralExpression, message, hint)
}

// pathPattern matches a path or a variable, with the characters on both sides.
var pathPattern = lazy.Regexp(`(^|[^$\\])(\$(?:\$?(?:\.[A-Za-z_]\w*|\['[^']+'\])|([A-Za-z_]\w*))(?:\.\w+)*)\s*(.?)`)

const mostPathsInText = 100

// pathInText returns the first path in a string that seems meant to be filled in.
func (p Piece) pathInText(isVariable func(name string) bool) (_ diag.Span, found bool) {
	if p.Value.Kind() != value.KindString || !strings.Contains(p.Value.Text(), "$") || p.isForReceiver() {
		return diag.Span{}, false
	}
	text := p.Value.Text()
	for _, at := range pathPattern().FindAllStringSubmatchIndex(text, mostPathsInText) {
		before, path, after := text[at[2]:at[3]], diag.Span{Start: at[4], End: at[5]}, text[at[8]:at[9]]
		switch {
		case at[6] >= 0 && !isVariable(text[at[6]:at[7]]): // such as $HOME
		case strings.ContainsAny(before, `'"<`), strings.ContainsAny(after, "=!<>("): // as in SQL, a log filter or a script
		case slices.ContainsFunc(p.Value.Holes(), func(hole diag.Span) bool { return hole.Start <= path.Start && path.Start < hole.End }):
		default:
			return path, true
		}
	}
	return diag.Span{}, false
}
