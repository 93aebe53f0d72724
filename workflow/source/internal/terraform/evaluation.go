package terraform

import (
	"errors"
	"fmt"
	"math"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/workflow/source/internal/tree"
)

// The work of one [Reader.Read] is counted in steps, each about the time and memory of one small term.
const (
	mostSteps = 1_000_000
	deepest   = 1000 // of expressions, the references between them, and values

	bytesPerStep     = 32  // to copy or compare
	bytesPerSlowStep = 4   // to take rune by rune, as cty does
	stepsPerCall     = 8   // of an operator or a function
	stepsPerSlowJob  = 200 // to read a file, start a parser, word an error, write a fraction or add a machine
)

// A job is the state of one [Reader.Read].
type job struct {
	*Reader
	root      *folder
	steps     int
	guessed   int                   // the steps of [job.guess]
	names     map[string]bool       // of the unknowns that were met
	texts     map[string]*tree.File // that functions read, by name
	templates map[string]template   // by their text
	idle      []*folder             // the local modules that a call made no machine of
}

// newJob returns a job that has taken some steps already.
func (r *Reader) newJob(root *folder, steps int) *job {
	return &job{Reader: r, root: root, steps: steps, names: map[string]bool{}, texts: map[string]*tree.File{}, templates: map[string]template{}}
}

// An evaluation is one pass over the expressions that make a definition, with one answer to each
// condition that cannot be decided. The first error ends it, and what is returned after that is void.
type evaluation struct {
	*search
	choices []choice
	top     *module
	depth   int
	err     *diag.Error
	isFatal bool // try() must not catch err
}

// fail records an error, unless there is one.
func (e *evaluation) fail(err *diag.Error) {
	if e.err == nil {
		e.err = err
	}
}

// abort records an error that try() does not catch.
func (e *evaluation) abort(err *diag.Error) {
	if !e.isFatal {
		e.err, e.isFatal = err, true
	}
}

// errValue is the cause of a mistake that depends on values. If a choice led to it, that choice
// may be one that no deployment is meant to make.
var errValue = errors.New("an operation cannot take a value")

// refuse records that Terraform would stop at a value.
func (e *evaluation) refuse(at tree.Text, message string, hints ...string) {
	if e.err != nil {
		return
	}
	e.reject(at, message, hints...)
	e.err.Err = errValue
	if len(e.assumed) > 0 { // the default may be one that is never used
		e.err.Kind, e.err.Code = diag.Unchecked, diag.Unsupported
	}
}

// reject records that Terraform would stop whatever the values are.
func (e *evaluation) reject(at tree.Text, message string, hints ...string) {
	if e.err == nil {
		e.err = covering(at, tree.Broken(at.At(0), message, hints...))
	}
}

// cannotTell gives up on something that Terraform may well be able to evaluate.
func (e *evaluation) cannotTell(at tree.Text, message string, hints ...string) {
	if e.err == nil {
		e.abort(covering(at, tree.Unsupported(at.At(0), tree.ErrUnrendered, message, hints...)))
	}
}

// covering widens the place of an error to all of a text.
func covering(at tree.Text, err *diag.Error) *diag.Error {
	err.File = at.Place(diag.Span{End: len(at.S)})
	return err
}

// try runs f, and takes back and returns the error that it makes, unless that is fatal.
func (e *evaluation) try(f func()) (failure *diag.Error) {
	wasSound := e.err == nil
	f()
	if wasSound && e.err != nil && !e.isFatal {
		failure, e.err = e.err, nil
		e.steps += stepsPerSlowJob
	}
	return failure
}

// spend counts steps, and reports whether the evaluation may go on.
func (e *evaluation) spend(at tree.Text, steps int) bool {
	e.steps += min(steps, max(mostSteps+1-e.steps, 0))
	if e.steps > mostSteps && !e.isFatal {
		e.abort(tooManySteps(at.At(0)))
	}
	return e.err == nil
}

// enter is like spend, for one level of a recursion. Each call needs one of leave.
func (e *evaluation) enter(at tree.Text) bool {
	e.depth++
	if e.depth > deepest {
		e.abort(tooDeep(at.At(0)))
	}
	return e.spend(at, 1)
}

func (e *evaluation) leave() { e.depth-- }

func tooManySteps(at tree.Pos) *diag.Error {
	return tree.PastLimit(at, fmt.Sprintf("evaluating this takes more steps than the limit of %d for a Terraform file", mostSteps))
}

func tooDeep(at tree.Pos) *diag.Error {
	return tree.PastLimit(at, fmt.Sprintf("this nests deeper than the limit of %d", deepest))
}

// product multiplies counts of steps without overflow.
func product(factors ...int) int {
	result := int64(1)
	for _, factor := range factors {
		result = min(result*int64(min(factor, math.MaxInt32)), math.MaxInt32)
	}
	return int(result)
}
