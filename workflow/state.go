package workflow

import (
	"cmp"
	"errors"
	"time"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// A visit takes one state from its entry to its exit. A thread uses one visit for
// all its states in turn.
type visit struct {
	run    *run
	thread *thread
	env    asl.Env

	state             *asl.State
	number            int     // among the run's visits
	entered           float64 // the virtual time of its entry
	eventID           int     // of its entry, in the history
	retries           int
	started, finished bool        // the work of this attempt has begun, and has given a result
	fieldFailed       bool        // a JSONata field of this attempt has failed
	exit              *asl.Exit   // the one taken
	nextVars          value.Value // the variables that the next state sees
	items             *mapRun     // of a Map state
	given             *outcome    // the director's answer to the step in hand, if it has one
}

func (t *thread) newVisit() *visit {
	r := t.run
	v := &visit{run: r, thread: t, env: asl.Env{Ctx: r.ctx, Rand: r.env.Rand, Steps: &r.steps}}
	v.env.Now = func() time.Time { return r.timeAt(r.now) }
	v.env.Warn = func(d diag.Diagnostic) {
		d.State = v.state.Name
		r.warn(d)
	}
	return v
}

// enter evaluates a state, and returns the one to go to, if any.
func (v *visit) enter(s *asl.State, input, vars value.Value) (*asl.State, error) {
	v.state = s
	v.number = v.run.visits
	v.entered = v.run.now
	v.retries = 0
	v.nextVars = vars
	v.env.Data[asl.Input], v.env.Vars = input, vars
	if director := v.run.env.Director; director != nil {
		if err := director.Enter(Scene{v}); err != nil {
			return nil, inState(s, err)
		}
		v.number, v.entered = v.run.visits, v.run.now // others may have entered states meanwhile
	}
	v.run.visits++
	if !v.thread.line.child {
		v.run.account.Entered = append(v.run.account.Entered, s.Name)
	}
	err := inState(s, v.evaluate())
	v.tellDirector(err)
	if err != nil {
		if e, ok := errors.AsType[*Error](err); ok && e.State == "" {
			e.State = s.Name
		}
		v.tell(Event{Kind: Failed, Err: err})
		return nil, err
	}
	return v.exit.Next.State, nil
}

// evaluate takes the state in hand from its entry to its exit, and records both.
func (v *visit) evaluate() error {
	s, input := v.state, v.env.Data[asl.Input]
	v.env.Context = value.Value{}
	err := v.transition()
	if err = cmp.Or(err, v.record(Event{Kind: Entered, Value: v.env.Vars, Context: v.env.Context})); err != nil {
		return err
	}
	v.eventID = v.thread.line.history
	for _, warning := range s.Warnings {
		v.run.warn(warning)
	}
	v.stage(asl.Input, input)
	if s.Unknown != nil {
		return s.Unknown
	}
	if err := v.checkQuota(asl.Terminal, "its input", input.Size()); err != nil {
		return err
	}
	if s.Type.Retries() {
		err = v.retryAndCatch()
	} else {
		err = v.attempt()
	}
	if err != nil {
		return err
	}
	if v.exit.Next.Unknown != nil {
		return v.exit.Next.Unknown
	}
	return v.record(Event{Kind: Exited, Next: v.exit.Next.Name})
}

// transition counts the entry or a retry, and brings $$ up to date.
func (v *visit) transition() error {
	if v.thread.line.child {
		v.run.account.ChildTransitions++
	} else {
		v.run.account.Transitions++
	}
	if v.state.ReadsContext {
		if unknown := v.thread.line.unknownType; unknown != nil && len(v.state.ReadsOf("Execution", "RedriveCount")) > 0 {
			return unknown // only a Standard execution has that field
		}
		v.env.Context = v.thread.contextFor(v.state, v.entered, v.retries)
		v.run.steps += stepsPerState
	}
	return v.run.spend(v.state, stepsPerState+len(v.state.Warnings))
}

// tell passes an event on, if anyone listens.
func (v *visit) tell(e Event) {
	if listen := v.run.env.Events; listen != nil {
		e.State, e.Type, e.Visit, e.Branch, e.Seconds = v.state.Name, v.state.Type, v.number, v.thread.branch, v.run.now
		listen(e)
	}
}

// stage keeps the data that has reached a stage, and tells of it.
func (v *visit) stage(stage asl.Stage, data value.Value) {
	v.env.Data[stage] = data
	if v.run.env.Events != nil {
		v.tell(Event{Kind: Staged, Stage: stage, Value: data})
	}
}

// attempt takes the state's steps once, and then those of the exit that they lead to.
func (v *visit) attempt() error {
	v.started, v.finished, v.fieldFailed = false, false, false
	v.exit = &v.state.Exit
	if err := v.take(v.state.Steps); err != nil {
		return err
	}
	v.finished = true
	return v.take(v.exit.Steps)
}

// take takes some steps in order, or lets the director take them, and holds what each gives to its quota.
func (v *visit) take(steps []asl.Step) error {
	for i := range steps {
		step := &steps[i]
		var data value.Value
		var err error
		if director := v.run.env.Director; director != nil {
			data, err = director.Take(Scene{v}, step)
		} else {
			data, err = v.do(step)
		}
		if err == nil && step.To != asl.Input {
			v.stage(step.To, data)
			err = v.checkQuota(step.Quota, step.Gives, data.Size())
		}
		if err != nil {
			return inState(v.state, err)
		}
	}
	return nil
}

// do takes one step, and returns the data that it gives, if any.
func (v *visit) do(step *asl.Step) (data value.Value, err error) {
	data = v.env.Data[step.From]
	switch step.Op {
	case asl.Evaluate:
		return v.eval(step.Expr, data)
	case asl.Assign:
		return v.assign(step.Expr)
	case asl.Call:
		return v.task(data)
	case asl.Fork:
		return v.fork(data)
	case asl.GetItems:
		return v.getItems(step)
	case asl.StartMap:
		err = v.startMap(data.Len())
	case asl.SelectItems:
		return v.selectItems(step.Expr)
	case asl.Batch:
		return v.batch(data)
	case asl.Iterate:
		return v.iterate(data)
	case asl.Choose:
		err = v.choose(step, nil)
	case asl.Sleep:
		err = v.wait()
	case asl.Throw:
		err = v.throw()
	}
	return data, err
}
