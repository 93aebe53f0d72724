package check

import (
	"strings"

	"github.com/sfnx/sfnx/eval/literal"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// reportLeftover reports what would be evaluated in a JSONPath state, or inside {% %},
// but is plain data in a JSONata state.
func reportLeftover(p *pass, s *asl.State, e *asl.Expr, piece literal.Piece) {
	text := piece.Value.Text()
	if name, suffixed := strings.CutSuffix(piece.Key, ".$"); suffixed {
		if e.Field != "Assign" || len(piece.Path) > 1 { // no variable can have that name
			p.report(s, p.finding("in a JSONata state .$ means nothing, so this key is passed on as it is",
				"name the field "+wording.Quote(name)+", and give it a {% %} expression").AtKey(piece.Pointer(e.Pointer)))
		}
		return
	}
	hint := ""
	switch what := piece.LooksLike(s.Scope.Reaches); {
	case piece.Value.Kind() != value.KindString:
	case strings.HasPrefix(text, "$states."):
		hint = "write {% " + display.Cut(text, 60) + " %}"
	case what == literal.Path:
		hint = "rewrite it in JSONata, where the input is $states.input"
		if rewritten := inJSONata(text); rewritten != "" {
			hint = "write {% " + display.Cut(rewritten, 80) + " %}"
		}
	case what == literal.Call:
		name, _, _ := strings.Cut(text, "(")
		hint = "sfnx help " + display.Cut(name, 40) + " shows the JSONata form"
	}
	if hint != "" {
		p.report(s, p.finding("this is not inside {% %}, so it is passed on as text", hint).At(piece.Pointer(e.Pointer)))
	}
}

// inJSONata returns a path of plain keys as JSONata has it, and "" for any other path.
func inJSONata(text string) string {
	tree, _ := parser.Parse(text)
	path, ok := tree.(*parser.Path)
	if !ok {
		return ""
	}
	steps := []string{map[parser.Root]string{parser.Input: "$states.input", parser.Context: "$states.context", parser.Variable: "$" + path.Name}[path.Root]}
	for _, step := range path.Steps {
		switch {
		case step.Kind != parser.KeyStep || step.Descend || strings.Contains(step.Key, "`"):
			return ""
		case parser.IsIdentifier(step.Key):
			steps = append(steps, step.Key)
		default:
			steps = append(steps, "`"+step.Key+"`")
		}
	}
	return strings.Join(steps, ".")
}
