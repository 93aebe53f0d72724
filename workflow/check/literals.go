package check

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

func literalExpression() Rule {
	return Rule{diag.LiteralExpression, diag.Suspect, "Text that looks like an expression stands where nothing is evaluated, or a JSONata state has a key that ends in `.$`.", func(p *pass) {
		found(p)
		p.eachPiece(func(s *asl.State, e *asl.Expr, piece piece) {
			if s.IsJSONata() {
				reportLeftover(p, s, e, piece)
				return
			}
			what := looksLike(s, piece.value, piece.key)
			if strings.HasSuffix(piece.key, ".$") {
				return
			} else if what == "" {
				reportPathInText(p, s, e, piece)
				return
			}
			message, hint := "this looks like "+string(what)+", but is passed on as text", "name the field "+wording.Quote(piece.key+".$")
			switch {
			case e.Field == "StringMatches":
				return
			case what == likeJSONata:
				hint = `JSONata needs "QueryLanguage": "JSONata"`
			case e.IsLiteral():
				message, hint = "this looks like "+string(what)+", but "+e.Field+" takes it as text", "use "+e.Field+"Path"
			case e.IsConstant():
				hint = "Result is not a template; use Parameters, with a key that ends in .$"
			case len(piece.path) == 0:
				hint = e.Field + ` must be an object, such as {"value.$": ` + wording.Quote(piece.value.Text()) + "}"
			case piece.key == "":
				hint = "elements are never evaluated; build the array with States.Array(...) under a key that ends in .$"
			}
			p.report(s, p.finding(message, hint).At(piece.pointer(e)))
		})
	}}
}

// pathInText matches a path or a variable, with the characters on both sides.
var pathInText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^|[^$\\])(\$(?:\$?(?:\.[A-Za-z_]\w*|\['[^']+'\])|([A-Za-z_]\w*))(?:\.\w+)*)\s*(.?)`)
})

func reportPathInText(p *pass, s *asl.State, e *asl.Expr, piece piece) {
	text := piece.value.Text()
	if piece.value.Kind() != value.KindString || !strings.Contains(text, "$") || isForReceiver(piece.key) {
		return
	}
	for _, at := range pathInText().FindAllStringSubmatchIndex(text, mostPathsInText) {
		before, path, after := text[at[2]:at[3]], diag.Span{Start: at[4], End: at[5]}, text[at[8]:at[9]]
		switch {
		case at[6] >= 0 && !s.Scope.Reaches(text[at[6]:at[7]]): // such as $HOME
		case strings.ContainsAny(before, `'"<`), strings.ContainsAny(after, "=!<>("): // as in SQL, a log filter or a script
		case slices.ContainsFunc(piece.value.Holes(), func(hole diag.Span) bool { return hole.Start <= path.Start && path.Start < hole.End }):
		default:
			d := p.finding("this path is inside text, so it is passed on as it is", "build the text with States.Format, under a key that ends in .$")
			p.report(s, d.In(diag.Site{Pointer: piece.pointer(e), Source: text}, path))
			return
		}
	}
}

const mostPathsInText = 100

// isForReceiver reports whether a key names a path that the service evaluates.
func isForReceiver(key string) bool { return strings.HasSuffix(strings.ToLower(key), "jsonpath") }

func doubledSuffix() Rule {
	return Rule{diag.DoubledSuffix, diag.Suspect, "A key of a template ends in `.$.$`.", func(p *pass) {
		p.eachPiece(func(s *asl.State, e *asl.Expr, piece piece) {
			if name, doubled := strings.CutSuffix(piece.key, ".$.$"); doubled && e.IsTemplate() && !s.IsJSONata() {
				p.report(s, p.finding("only the last .$ is taken off, so the result has the key "+wording.Quote(name+".$"),
					"name the field "+wording.Quote(name+".$")).AtKey(piece.pointer(e)))
			}
		})
	}}
}

func resultTemplate() Rule {
	return Rule{diag.ResultTemplate, diag.Suspect, "A key in a Pass state's Result ends in `.$`.", func(p *pass) {
		p.eachPiece(func(s *asl.State, e *asl.Expr, piece piece) {
			if e.IsConstant() && strings.HasSuffix(piece.key, ".$") {
				p.report(s, p.finding("Result is not a template, so this key and its text are passed on as they are",
					"use Parameters in place of Result").AtKey(piece.pointer(e)))
			}
		})
	}}
}

// A piece is a value somewhere in a field.
type piece struct {
	value value.Value
	key   string   // that holds it, or "" for an element of an array or a whole field
	path  []string // from the field
}

func (p piece) pointer(e *asl.Expr) string {
	pointer := []string{e.Pointer}
	for _, token := range p.path {
		pointer = append(pointer, asl.Join("", token))
	}
	return strings.Join(pointer, "")
}

// eachPiece visits every value in the templates, Results and literal settings. It does
// not look under a key that ends in .$.
func (p *pass) eachPiece(visit func(*asl.State, *asl.Expr, piece)) {
	for _, s := range p.States {
		for _, e := range s.Exprs {
			var walk func(piece)
			walk = func(outer piece) {
				if p.isFull() {
					return
				} else if visit(s, e, outer); strings.HasSuffix(outer.key, ".$") {
					return
				}
				for i, element := range outer.value.Elements() {
					walk(piece{element, "", append(outer.path, strconv.Itoa(i))})
				}
				for key, member := range outer.value.Members() {
					walk(piece{member, key, append(outer.path, key)})
				}
			}
			if e.IsTemplate() || e.IsConstant() || e.IsLiteral() {
				walk(piece{value: e.Raw})
			}
		}
	}
}

// A likeness is a kind of expression, in words.
type likeness string

const (
	likePath    likeness = "a path"
	likeCall    likeness = "a call"
	likeJSONata likeness = "JSONata"
)

// looksLike returns what a fixed value resembles, or "".
func looksLike(s *asl.State, v value.Value, key string) likeness {
	if v.Kind() != value.KindString {
		return ""
	}
	text, key := v.Text(), strings.ToLower(key)
	if strings.HasPrefix(text, "{%") && strings.HasSuffix(text, "%}") {
		return likeJSONata
	}
	if !strings.HasPrefix(text, "$") && !strings.HasPrefix(text, "States.") {
		return ""
	}
	if name, _, _ := strings.Cut(text, "("); strings.HasSuffix(text, ")") && slices.Contains(intrinsics.Names(), name) {
		return likeCall // even with a slip in its quoting
	}
	tree, _ := parser.Parse(text)
	switch tree := tree.(type) {
	case *parser.Call:
		return likeCall
	case *parser.Path:
		switch {
		case isForReceiver(key):
		case tree.Root == parser.Variable && !s.Scope.Reaches(tree.Name): // such as $LATEST
		case text == "$" && !slices.Contains([]string{"payload", "input", "message", "messagebody", "body", "detail", "data"}, key):
		case len(tree.Steps) == 1 && tree.Steps[0].Dotted && strings.Trim(tree.Steps[0].Key, "0123456789") == "" && tree.Steps[0].Key != "": // $.99
		default:
			return likePath
		}
	}
	return ""
}
