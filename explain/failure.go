package explain

import (
	"context"
	"errors"
	"strings"

	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/workflow"
)

// Failure adds to the error of a run or a step what there is to tell about it.
func Failure(ctx context.Context, err error) {
	if failure, ok := errors.AsType[*workflow.Error](err); ok && BlamesInput(failure) {
		addOpinion(ctx, &failure.Diagnostic, eval.Env{Input: failure.Input})
	}
}

// BlamesInput reports whether a failure is about the data that $ stood for, and not
// about a path from $$ or a variable.
func BlamesInput(e *workflow.Error) bool {
	path, ok := pathAt(e.Source, e.Span.Start)
	if !ok {
		return e.Searched != ""
	}
	for token := range parser.Tokens(strings.TrimSpace(e.Source[path.Start:path.End])) {
		return e.Searched != "" && token.Text == "$"
	}
	return false
}
