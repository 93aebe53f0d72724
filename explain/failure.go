package explain

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
)

// Failure adds to the error of a run or a step what there is to tell about it. Env is
// what that started from.
func Failure(ctx context.Context, err error, env workflow.Env) {
	failure, ok := errors.AsType[*workflow.Error](err)
	if ok && BlamesInput(failure) && !(Subject{Expr: failure.Source}).IsJSONata() {
		addOpinion(ctx, &failure.Diagnostic, eval.Env{Input: failure.Input})
	}
	if ok && env.Context.Kind() == value.KindNull {
		MadeUpContext(&failure.Diagnostic)
	}
}

// MadeUpContext adds a hint to a failure that read a part of the default context which sfnx makes up.
func MadeUpContext(d *diag.Diagnostic) {
	if d.Kind != diag.Fails {
		return
	}
	var reads Reads
	root, subject := "$$.", Subject{Expr: d.Source}
	if !subject.IsJSONata() {
		if tree, err := parser.Parse(d.Source); err == nil {
			reads = jsonPathReads(tree)
		}
	} else if program, err := compileJSONata(subject); err == nil {
		root, reads = "$states.context.", program.Reads()
	}
	var names []string
	for _, read := range reads {
		// A function may fail for any of its arguments, but a path only for itself.
		isBlamed := d.Code != diag.MissingPath || read.Span.Start <= d.Span.Start && d.Span.End <= read.Span.End
		for _, field := range execution.Fields() {
			if field.MadeUp && isBlamed && len(read.Keys) > len(field.Keys) && (Reads{read}).Reach(append([]string{"context"}, field.Keys...)...) {
				names = append(names, root+strings.Join(field.Keys, "."))
			}
		}
	}
	if len(names) > 0 {
		*d = d.WithHints("sfnx made up " + strings.Join(slices.Compact(names), " and ") + "; a context of your own (--context, :context) can give the real value")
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
