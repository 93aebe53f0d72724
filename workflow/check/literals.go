package check

import (
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval/literal"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

func literalExpression() Rule {
	return Rule{diag.LiteralExpression, diag.Suspect, "Text that looks like an expression stands where nothing is evaluated, or a JSONata state has a key that ends in `.$`.", func(p *pass) {
		found(p)
		p.eachPiece(func(s *asl.State, e *asl.Expr, piece literal.Piece) {
			if s.IsJSONata() {
				reportLeftover(p, s, e, piece)
				return
			}
			d, what, suspect := piece.Suspect(e.Pointer, s.Scope.Reaches)
			switch {
			case !suspect, what != "" && e.Field == "StringMatches":
				return
			case what == "", what == literal.JSONata:
			case e.IsLiteral():
				d.Message, d.Hints = "this looks like "+string(what)+", but "+e.Field+" takes it as text", []string{"use " + e.Field + "Path"}
			case e.IsConstant():
				d.Hints = []string{"Result is not a template; use Parameters, with a key that ends in .$"}
			case len(piece.Path) == 0:
				d.Hints = []string{e.Field + ` must be an object, such as {"value.$": ` + wording.Quote(piece.Value.Text()) + "}"}
			}
			p.report(s, d)
		})
	}}
}

func doubledSuffix() Rule {
	return Rule{diag.DoubledSuffix, diag.Suspect, "A key of a template ends in `.$.$`.", func(p *pass) {
		p.eachPiece(func(s *asl.State, e *asl.Expr, piece literal.Piece) {
			if name, doubled := strings.CutSuffix(piece.Key, ".$.$"); doubled && e.IsTemplate() && !s.IsJSONata() {
				p.report(s, p.finding("only the last .$ is taken off, so the result has the key "+wording.Quote(name+".$"),
					"name the field "+wording.Quote(name+".$")).AtKey(piece.Pointer(e.Pointer)))
			}
		})
	}}
}

func resultTemplate() Rule {
	return Rule{diag.ResultTemplate, diag.Suspect, "A key in a Pass state's Result ends in `.$`.", func(p *pass) {
		p.eachPiece(func(s *asl.State, e *asl.Expr, piece literal.Piece) {
			if e.IsConstant() && strings.HasSuffix(piece.Key, ".$") {
				p.report(s, p.finding("Result is not a template, so this key and its text are passed on as they are",
					"use Parameters in place of Result").AtKey(piece.Pointer(e.Pointer)))
			}
		})
	}}
}

// eachPiece visits every value in the templates, Results and literal settings.
func (p *pass) eachPiece(visit func(*asl.State, *asl.Expr, literal.Piece)) {
	for _, s := range p.States {
		for _, e := range s.Exprs {
			if !e.IsTemplate() && !e.IsConstant() && !e.IsLiteral() {
				continue
			}
			for piece := range literal.Pieces(e.Raw) {
				if p.isFull() {
					return
				}
				visit(s, e, piece)
			}
		}
	}
}
