package history

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/stencil"
)

// A run makes up what a history does not hold: UUIDs, times, tokens and the like. Beside each
// value that has such parts goes its stencil, from stage to stage. At the first stage that
// the history records, the made-up parts give way to the recorded ones. So they never leave
// the state that made them, and later states compute with what AWS had.

// scene returns what a field reads, with holes for the made-up parts. Its data is that of a stage.
func (d *director) scene(s workflow.Scene, l *lane, e *asl.Expr, from asl.Stage) *stencil.Scene {
	scene := &stencil.Scene{Env: *s.Env()}
	if holed, ok := l.stencils[from]; ok {
		scene.Data[from], scene.HoledData = holed, true
	}
	if len(e.Reads) == 0 {
		return scene
	}
	if l.state.ReadsContext {
		scene.Context = d.replay.facts.holed(scene.Context)
	}
	for _, name := range l.madeUp {
		scene.Vars = scene.Vars.With(name, stencil.Any.Value())
	}
	return scene
}

// varies reports whether a field, which may be nil, has a made-up part.
func (d *director) varies(s workflow.Scene, l *lane, e *asl.Expr) bool {
	return e != nil && !e.IsLiteral() && d.cutter.Varies(e, d.scene(s, l, e, e.From))
}

func (l *lane) setStencil(stage asl.Stage, holed value.Value) {
	if l.stencils == nil {
		l.stencils = map[asl.Stage]value.Value{}
	}
	l.stencils[stage] = holed
}

// evaluate takes a step that gives data or variables.
func (d *director) evaluate(s workflow.Scene, l *lane, step *asl.Step) (value.Value, error) {
	own, err := s.Take(step)
	if l.visit == nil {
		return own, err
	}
	if step.From == asl.ErrorOutput && !l.knownCause { // AWS words its own causes differently
		l.setStencil(asl.ErrorOutput, s.Env().Data[asl.ErrorOutput].With("Cause", stencil.Any.Value()))
	}
	holed, varies := l.stencils[step.From]
	if e := step.Expr; e != nil {
		holed, varies = d.cutter.Cut(e, d.scene(s, l, e, step.From))
	}
	if !varies && err == nil && !own.IsKnown() {
		holed, varies = own, true
	}
	if !varies {
		delete(l.stencils, step.To)
		if step.Op == asl.Assign && err == nil {
			l.noteVariables(own, func(string) bool { return false })
		}
		return own, err
	}
	holed = stencil.OfUnknowns(holed)
	if own, err = d.settleFailure(s, l, step, own, holed, err); err != nil {
		return own, err
	}
	if step.Op == asl.Assign {
		return d.assign(s, l, step, own, holed)
	}
	e := l.recordOf(step)
	if e == nil {
		l.setStencil(step.To, holed)
		if step.To == asl.Output || l.feedsTask(step) {
			return d.fill(l, holed, own, nil)
		}
		return own, nil
	}
	delete(l.stencils, step.To)
	return d.fill(l, holed, own, new(d.data(e, e.payload())))
}

// feedsTask reports whether a step gives a task its input.
func (l *lane) feedsTask(step *asl.Step) bool {
	return l.state.Type == asl.Task && (step.To == asl.AfterParameters || step.To == asl.AfterArguments)
}

// recordOf returns the event whose payload is what a step gave, or nil.
func (l *lane) recordOf(step *asl.Step) *event {
	if a := l.visit.attempt(l.attempts); a != nil && l.feedsTask(step) && a.scheduled.payload() != "" {
		return a.scheduled
	} else if step.To == asl.Output {
		return l.visit.exited
	}
	return nil
}

// fill puts the recorded parts, if there are any, in a value. It fails if a part is left
// that could not even be made up.
func (d *director) fill(l *lane, holed, own value.Value, recorded *value.Value) (value.Value, error) {
	if recorded != nil {
		filler := stencil.Filler{IsOptional: isAboutRedrive, Found: func(hole stencil.Hole, v value.Value) { d.replay.facts.learn(hole, v, l.attempt) }}
		own = filler.Fill(holed, own, *recorded)
	}
	if l.excused != nil && stencil.HasHoles(own) {
		return own, l.excused
	}
	return own, nil
}

// settleFailure lets the record decide whether a field fails in a made-up part, as when it
// splits the execution's name. A failure that is excused leaves the stencil as the value.
func (d *director) settleFailure(s workflow.Scene, l *lane, step *asl.Step, own, holed value.Value, err error) (value.Value, error) {
	recorded := l.visit.failure
	failedOnData := recorded != nil && isAboutData(recorded.errorName())
	if err == nil {
		if failedOnData && step.Expr != nil && len(d.replay.Differences) == 0 && d.isQuoted(s, l, step.Expr, orEmpty(recorded.Cause)) {
			return own, recordedFailure(l, step.Expr, recorded)
		}
		return own, nil
	}
	failure, ok := errors.AsType[*workflow.Error](err)
	_, isDataHoled := l.stencils[step.From]
	switch {
	case !ok || failure.NoAnswer():
	case isDataHoled && l.excused != nil, // it has read a hole
		d.isInDoubt(s, l, &failure.Diagnostic) && (!failedOnData || !quotes(orEmpty(recorded.Cause), failure.Source)):
		if l.excused == nil {
			l.excused, d.replay.Excused = err, cmp.Or(d.replay.Excused, l.state.Name)
		}
		own, err = holed, nil
	}
	return own, err
}

// isAboutData reports whether an error is one that AWS gives when a field cannot be evaluated.
func isAboutData(name string) bool { return name == eval.Runtime || name == asl.QueryEvaluation }

// isInDoubt reports whether a failure of one of the state's fields may come from a made-up value.
func (d *director) isInDoubt(s workflow.Scene, l *lane, failure *diag.Diagnostic) bool {
	return slices.ContainsFunc(l.state.Exprs, func(e *asl.Expr) bool {
		return strings.HasPrefix(failure.Pointer, e.Pointer) && d.cutter.MayCause(e, d.scene(s, l, e, e.From), failure)
	})
}

// isQuoted reports whether a cause quotes an expression that has a made-up part.
func (d *director) isQuoted(s workflow.Scene, l *lane, e *asl.Expr, cause string) bool {
	return slices.ContainsFunc(d.cutter.Doubtful(e, d.scene(s, l, e, e.From)), func(source string) bool { return quotes(cause, source) })
}

func quotes(cause, expression string) bool {
	expression = strings.TrimSuffix(strings.TrimPrefix(expression, "{%"), "%}")
	return strings.Contains(cause, "'"+strings.TrimSpace(expression)+"'")
}

// recordedFailure returns the error of a field that failed on AWS, and not on made-up values.
func recordedFailure(l *lane, e *asl.Expr, recorded *event) error {
	cause := orEmpty(recorded.Cause)
	d := diag.New(diag.Fails, diag.SelectedType, cause, "this is the recorded error; the field rests on a value that the history does not hold").At(e.Pointer)
	d.State = l.state.Name
	return &workflow.Error{Name: recorded.errorName(), Cause: cause, Diagnostic: d}
}

// assign sets variables to their recorded values, as far as those are made up.
func (d *director) assign(s workflow.Scene, l *lane, step *asl.Step, own, holed value.Value) (value.Value, error) {
	recorded := value.Object()
	if e := l.visit.exited; e != nil {
		for name := range step.Expr.Raw.Keys() {
			name = strings.TrimSuffix(name, ".$")
			if text, ok := e.Assigned[name]; ok {
				recorded = recorded.With(name, d.data(e, text))
			}
		}
	}
	if holed.Kind() != value.KindObject && recorded.Len() < own.Len() {
		return own, nil
	}
	filled, err := d.fill(l, holed, own, &recorded)
	if err != nil {
		return filled, err
	}
	l.noteVariables(filled, func(name string) bool {
		_, isRecorded := recorded.Get(name)
		part, _ := holed.Get(name)
		return !isRecorded && stencil.HasHoles(part)
	})
	again := *step
	again.Expr = step.Expr.Giving(filled)
	return s.Take(&again)
}

// noteVariables updates which variables are made up, after an Assign.
func (l *lane) noteVariables(assigned value.Value, isMadeUp func(name string) bool) {
	names := slices.DeleteFunc(slices.Clone(l.madeUp), func(name string) bool {
		_, isSet := assigned.Get(name)
		return isSet
	})
	for name := range assigned.Keys() {
		if isMadeUp(name) {
			names = append(names, name)
		}
	}
	l.madeUp = names
}
