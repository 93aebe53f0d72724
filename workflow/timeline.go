package workflow

import (
	"errors"
	"unicode/utf8"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// A timeline is one execution on AWS: the run itself, or a child of a
// distributed Map.
type timeline struct {
	facts   execution.Facts
	context value.Value // $$, before the fields that follow the state; made when first read
	child   bool        // it is the child of a distributed Map
	history int         // its events so far

	unknownType *diag.Error // set if a placeholder decides whether it is Express
}

// reported returns the error that ends an execution as AWS reports it.
func (line *timeline) reported(err error) error {
	const longest, ellipsis = 256, "..."
	if e, ok := errors.AsType[*Error](err); ok && !line.facts.Express && utf8.RuneCountInString(e.Name) > longest {
		e.Name = string([]rune(e.Name)[:longest-len(ellipsis)]) + ellipsis
		e.name = value.Value{}
	}
	return err
}

// contextFor returns $$ for one attempt of a state entered at the given time.
func (t *thread) contextFor(s *asl.State, entered float64, retries int) value.Value {
	line := t.line
	given := t.run.env.Context.Kind() != value.KindNull
	switch {
	case line.context.Kind() != value.KindNull:
	case !given:
		line.context = line.facts.Update(value.Value{}, execution.PerExecution)
	case line.child:
		line.context = line.facts.Inherit(t.run.env.Context)
	default:
		line.context = t.run.env.Context
	}
	facts := line.facts
	facts.Place = s.Place(false)
	facts.State = s.NameValue()
	facts.Entered = t.run.timeAt(entered)
	facts.RetryCount = retries
	switch {
	case !given:
		return facts.Update(line.context, execution.PerAttempt)
	case !t.run.oneState:
		facts.Token = execution.When(s.Resource.Pattern == asl.Callback)
		return facts.Refresh(line.context)
	}
	if count, counted := execution.Get(line.context, "State", "RetryCount"); counted && retries > 0 {
		return execution.Set(line.context, value.Int(int64(count.Float64())+int64(retries)), "State", "RetryCount")
	}
	return line.context
}

// childOf returns the timeline of the ith child of one run of a distributed Map state.
func (line *timeline) childOf(s *asl.State, mapRun string, i int) *timeline {
	processor := s.Branches[0]
	child := &timeline{facts: line.facts, child: true, history: 1, unknownType: processor.UnknownType}
	child.facts.Name = execution.UUID(mapRun, i)
	child.facts.Label = labelOf(s, mapRun)
	child.facts.Express = processor.Express
	return child
}

// labelOf returns a Map state's Label, or the UUID that AWS puts in its place.
func labelOf(s *asl.State, mapRun string) value.Value {
	if s.Map.Label.Kind() == value.KindNull {
		return value.String(execution.UUID(mapRun, -1))
	}
	return s.Map.Label
}
