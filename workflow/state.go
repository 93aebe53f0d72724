package workflow

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/eval"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
)

// maxVariableBytes is AWS's quota for all variables together.
const maxVariableBytes = 10 << 20

// A visit takes one state from its entry to its exit. A thread uses one visit for
// all its states in turn.
type visit struct {
	run    *run
	thread *thread
	env    asl.Env

	state             *asl.State
	number            int     // among the run's visits
	entered           float64 // when
	eventID           int     // of its entry, in the history
	retries           int
	started, finished bool      // the work of this attempt has begun, and has given a result
	fieldFailed       bool      // a JSONata field of this attempt has failed
	exit              *asl.Exit // the one taken
	nextVars          value.Value
	items             *mapRun
	given             *outcome // by the director, for the step in hand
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
	if err := v.left(inState(s, v.evaluate())); err != nil {
		if e, ok := errors.AsType[*Error](err); ok && e.State == "" {
			e.State = s.Name
		}
		v.tell(Event{Kind: Failed, Err: err})
		return nil, err
	}
	return v.exit.Next.State, nil
}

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

// record passes an event on and counts it against the quota on the history, in which
// one place is kept for the execution's last event.
func (v *visit) record(e Event) error {
	line := v.thread.line
	if v.run.env.Events != nil {
		v.tell(e)
	}
	line.history += e.Kind.historyEvents()
	if line.facts.Express || line.history < MaxHistoryEvents {
		return nil
	}
	line.history = MaxHistoryEvents - 1
	if line.unknownType != nil {
		return line.unknownType
	}
	return &Error{Name: eval.Runtime, Cause: fmt.Sprintf("The execution reached the maximum number of history events (%d).", MaxHistoryEvents), ends: line}
}

func (v *visit) stage(stage asl.Stage, data value.Value) {
	v.env.Data[stage] = data
	if v.run.env.Events != nil {
		v.tell(Event{Kind: Staged, Stage: stage, Value: data})
	}
}

// attempt takes the state's steps once, and then those of the exit that they lead to.
func (v *visit) attempt() error {
	v.started = false
	v.finished = false
	v.fieldFailed = false
	v.exit = &v.state.Exit
	if err := v.take(v.state.Steps); err != nil {
		return err
	}
	v.finished = true
	return v.take(v.exit.Steps)
}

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

// eval returns a field's value, or the given one if there is no such field.
func (v *visit) eval(e *asl.Expr, otherwise value.Value) (value.Value, error) {
	if e == nil {
		return otherwise, nil
	}
	out, err := e.Eval(&v.env)
	if err != nil {
		return out, v.searched(err, e.From, e.Searched)
	}
	if v.run.steps > v.run.machine.maxSteps { // one state may have thousands of expressions
		return out, v.run.spend(v.state, 0)
	}
	return out, nil
}

// numeric is eval for a numeric setting.
func (v *visit) numeric(e *asl.Expr, otherwise float64) (float64, error) {
	if e == nil {
		return otherwise, nil
	}
	given, err := v.eval(e, value.Value{})
	return given.Float64(), err
}

// searched adds to a field's failure the data that it was evaluated on.
func (v *visit) searched(err error, stage asl.Stage, words string) error {
	err = inState(v.state, err)
	if e, ok := errors.AsType[*Error](err); ok && !e.NoAnswer() {
		e.Searched, e.Input = words, v.env.Data[stage]
		if e.Code == diag.UndefinedVariable && !v.run.oneState && (e.Name == eval.Runtime || len(e.Hints) == 0) {
			e.Hints = []string{"no state on the route so far has assigned it; a state does not see its own Assign"}
		}
		if e.Name == asl.QueryEvaluation {
			return cmp.Or(v.evaluationFailed(e), err)
		}
	}
	return err
}

// evaluationFailed writes a JSONata field's failure to the history. In an execution, its
// cause says where the state was entered.
func (v *visit) evaluationFailed(e *Error) error {
	v.fieldFailed = true
	if !v.run.oneState {
		e.Cause = fmt.Sprintf("An error occurred while executing the state '%s' (entered at the event id #%d). %s", v.state.Name, v.eventID, e.Cause)
	}
	return v.record(Event{Kind: EvaluationFailed, Err: e})
}

// checkQuota returns the error for a payload past AWS's quota, or nil.
func (v *visit) checkQuota(quota asl.Quota, what string, size int) error {
	if quota == asl.Unlimited {
		return nil
	}
	if account := &v.run.account; size > account.LargestPayload {
		account.LargestPayload, account.LargestIn = size, v.state.Name
	}
	if size <= MaxPayloadBytes {
		return nil
	}
	return v.tooLarge(quota, fmt.Sprintf("%s has %d bytes, and AWS's quota is %d", what, size, MaxPayloadBytes))
}

func (v *visit) tooLarge(quota asl.Quota, message string) error {
	e := newError(asl.DataLimitExceeded, v.state, diag.New(diag.Fails, diag.Quota, message).AtKey(v.state.Pointer))
	e.Cause = "The state/task '" + v.state.Name + "' returned a result with a size exceeding the maximum number of bytes service limit."
	if quota == asl.Terminal {
		e.ends = v.thread.line
	}
	return e
}
