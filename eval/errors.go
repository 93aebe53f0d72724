package eval

import (
	"errors"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/intrinsics"
	"github.com/sfnx/sfnx/parser"
	"github.com/sfnx/sfnx/value"
)

// The names that an [Error] can have. Those that start with "sfnx." are not AWS's:
// they mean that sfnx cannot tell the answer.
const (
	Runtime           = "States.Runtime"     // it fails when it runs
	InvalidDefinition = "InvalidDefinition"  // AWS refuses to create the state machine
	LimitExceeded     = "sfnx.LimitExceeded" // it is past one of sfnx's own [Limits]
	MissingValue      = "sfnx.MissingValue"  // the answer depends on a value.Placeholder
	Unsupported       = "sfnx.Unsupported"   // it uses something that AWS has and sfnx lacks
)

// The specification's names for what AWS reports as [Runtime].
const (
	IntrinsicFailure     = "States.IntrinsicFailure"
	ParameterPathFailure = "States.ParameterPathFailure"
)

type (
	// An Error is a refusal to compile, or a failure to evaluate. It may wrap
	// value.ErrLimit, a value.Placeholder or a custom function's error.
	Error = diag.Error

	// A Diagnostic is a warning, or the substance of an [Error].
	Diagnostic = diag.Diagnostic
)

// Errors returns each [*Error] that err is or joins.
func Errors(err error) []*Error { return diag.All[*Error](err) }

func limitError(site *diag.Site, span parser.Span, message string) *Error {
	return &Error{Name: LimitExceeded, Diagnostic: diag.New(diag.Unchecked, diag.Limit, message).In(*site, span), Err: value.ErrLimit}
}

// noAnswer reports, at node n, a limit or a placeholder. It returns nil for any other error.
func (n *node) noAnswer(err error) *Error {
	if unknown, ok := errors.AsType[value.Placeholder](err); ok {
		return &Error{Name: MissingValue, Diagnostic: n.blame(diag.Unchecked, diag.Placeholder, n.syntax.Range(), unknown.Error()), Err: unknown}
	}
	if errors.Is(err, value.ErrLimit) {
		return limitError(n.site, n.syntax.Range(), strings.TrimPrefix(err.Error(), value.ErrLimit.Error()+": "))
	}
	return nil
}

// stopError reports, at node n, what stopped an evaluation. A cancellation stays as it is.
func (n *node) stopError(err error) error {
	if own := n.noAnswer(err); own != nil {
		return own
	}
	return err
}

// blame returns a diagnostic about a part of n's expression.
func (n *node) blame(kind diag.Kind, code diag.Code, span parser.Span, message string, hints ...string) Diagnostic {
	return diag.New(kind, code, message, hints...).In(*n.site, span)
}

// diagnose places a function's error on the argument that it blames.
func (n *node) diagnose(kind diag.Kind, err error) Diagnostic {
	problem, ok := errors.AsType[*intrinsics.Problem](err)
	if !ok {
		return n.blame(kind, diag.ArgumentValue, n.syntax.Range(), n.call.Name+": "+err.Error())
	}
	blamed, extra, howToExtend := n, "", ""
	if problem.NeedsExtensions {
		howToExtend = wording.ExtensionsHint
	}
	if 0 <= problem.Arg && problem.Arg < len(n.children) {
		blamed = &n.children[problem.Arg]
		if problem.Code == diag.ArgumentType && !blamed.path.definite() {
			extra = "a path with *, .., a slice or a filter gives an array; take its first match with States.ArrayGetItem(path, 0)"
		}
	}
	return n.blame(kind, problem.Code, blamed.syntax.Range(), problem.Message, extra, problem.Hint, howToExtend)
}
