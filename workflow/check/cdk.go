package check

import (
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval/literal"
	"github.com/sfnx/sfnx/internal/lazy"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

func cdkToken() Rule {
	return Rule{diag.CDKToken, diag.Suspect, "A value is one of CDK's encoded tokens, which it did not resolve.", func(p *pass) {
		p.eachPiece(func(s *asl.State, e *asl.Expr, piece literal.Piece) {
			if kind := piece.Value.Kind(); kind != value.KindString && kind != value.KindNumber || !strings.Contains(piece.Value.Text(), "-1.888") {
				return
			}
			if numberToken().MatchString(piece.Value.Text()) {
				p.report(s, p.finding("this is how CDK encodes a number that it has yet to resolve, and it is passed on as it is",
					"do not compute with the result of JsonPath.numberAt or turn it into text; use JsonPath.stringAt or JsonPath.format").At(piece.Pointer(e.Pointer)))
			}
		})
	}}
}

// numberToken matches the numbers whose bits CDK keeps for its tokens.
var numberToken = lazy.Regexp(`-1\.888\d{6,}[eE]\+?289`)
