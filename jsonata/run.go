package jsonata

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/sfnx/sfnx/internal/execution"
	"github.com/sfnx/sfnx/jsonata/syntax"
	"github.com/sfnx/sfnx/value"
)

const (
	mostDepth     = 100 // of evaluation, as on AWS
	stepsPerCheck = 1 << 14
)

// A run is the state of one evaluation.
//
// JSONata cannot catch an error, so the first one ends the evaluation. It is kept
// in err, and from then on every operation gives nothing at once. That spares each
// operator from passing errors on.
type run struct {
	evaluation

	// These keep their memory from one evaluation to the next.
	args    []datum         // a stack of the arguments of the calls under way
	members []value.Member  // a stack of the members of the objects under way
	readers [2]value.Reader // of the input and the context
}

type evaluation struct {
	program *Program
	ctx     context.Context
	env     Env
	err     error

	expr      *expression // the one in hand
	at        *op         // the latest to start, which a limit blames
	depth     int
	steps     int
	nextCheck int  // the count of steps at which to look at the limit, ctx and err again
	unknowns  bool // a placeholder may turn up
	produced  int  // the bytes of the results so far
	tail      pendingCall
	traced    int // the depth of traced operations
}

// An op is a compiled node of the syntax tree.
type op struct {
	miss // where it is, and why it may give nothing
	run  func(r *run, in datum, s *scope) datum

	origin   *origin // of the items that it gives
	isTraced bool
}

// eval evaluates an operation on a context item.
func (r *run) eval(o *op, in datum, s *scope) datum {
	r.at = o
	if !r.descend() {
		return datum{}
	}
	if o.isTraced && r.env.Trace != nil {
		return r.trace(o, in, s)
	}
	return r.finish(o, o.run(r, in, s))
}

func (r *run) finish(o *op, d datum) datum {
	r.ascend()
	if d.has(sequence) {
		d = d.collapse()
	}
	if d.isNothing() && d.more == nil {
		d = d.because(&o.miss)
	} else if d.typ == numberType {
		r.steps += d.json.Size() / 32 * 8 // a number of very many digits is slow to read
	}
	return d
}

func (r *run) trace(o *op, in datum, s *scope) datum {
	r.traced++
	d := r.finish(o, o.run(r, in, s))
	r.traced--
	if d.typ != functionType {
		e := Event{Site: r.expr.site, Span: o.Span, Depth: r.traced, Err: r.err, IsNothing: d.isNothing()}
		if r.err == nil && !d.isNothing() {
			if e.Value = r.toJSON(d); e.Value.Size() <= mostBytes { // a larger one may repeat its parts a billion times
				e.Value = respell(e.Value)
			}
		}
		r.env.Trace(e)
	}
	return d
}

// descend takes one step and goes one level deeper, unless the run has failed.
func (r *run) descend() bool {
	if r.depth >= mostDepth {
		r.exceed(stackLimit)
	}
	if !r.spend(1) {
		return false
	}
	r.depth++
	return true
}

func (r *run) ascend() { r.depth-- }

// spend counts work, and reports whether the run may go on.
func (r *run) spend(steps int) bool {
	r.steps += steps
	return r.steps < r.nextCheck || r.check()
}

// affords fails the run if so many more steps would pass the limit. Otherwise it counts
// nothing: the caller spends the steps as it does the work.
func (r *run) affords(steps int) bool {
	return r.steps+steps <= r.program.limits.Steps || r.spend(steps)
}

func (r *run) check() bool {
	if r.steps > r.program.limits.Steps {
		r.exceed(timeLimit)
	} else if err := r.ctx.Err(); err != nil {
		r.stop(err)
	} else if r.err == nil {
		r.nextCheck = min(r.steps+stepsPerCheck, r.program.limits.Steps+1)
	}
	return r.err == nil
}

// stop ends the run with an error, unless it has one. It returns nothing.
func (r *run) stop(err error) datum {
	r.nextCheck = 0
	if r.err == nil {
		r.err = err
	}
	return datum{}
}

// needStructure stops the run if a placeholder decides d's type, its keys or its length.
func (r *run) needStructure(d datum) {
	if r.unknowns && !d.isNothing() && !d.json.IsKnown() && r.spend(d.json.Len()/8) {
		r.undecided(d.json.RequireStructure())
	}
}

// needAll stops the run if d holds a placeholder.
func (r *run) needAll(d datum) {
	if r.unknowns && !d.isNothing() && d.typ != functionType {
		r.undecided(r.toJSON(d).RequireAll())
	}
}

// placeholderIn returns the first placeholder that d holds, or "".
func (r *run) placeholderIn(d datum) (p value.Placeholder) {
	if r.unknowns && !d.isNothing() {
		p, _ = errors.AsType[value.Placeholder](r.toJSON(d).RequireAll())
	}
	return p
}

func (r *run) random() *rand.Rand {
	if r.env.Rand == nil {
		r.env.Rand = rand.NewPCG(rand.Uint64(), rand.Uint64())
	}
	return rand.New(r.env.Rand)
}

func (r *run) now() time.Time {
	if !r.env.Now.IsZero() {
		return r.env.Now
	}
	entered, _ := execution.Get(r.env.Context, "State", "EnteredTime")
	now, err := time.Parse(time.RFC3339Nano, entered.Text())
	if err != nil {
		r.noAnswer(nil, "the time is not known", "give the context a State.EnteredTime, or set Env.Now")
	}
	return now
}

// A scope holds the variables that one block, call or item has bound.
type scope struct {
	outer *scope
	bound []binding // the latest last
}

type binding struct {
	name  string
	value datum
}

// find returns the value of a variable. It counts its work, since scopes can be long.
func (r *run) find(s *scope, name string) (d datum, ok bool) {
	searched := 0
	for ; s != nil && !ok; s = s.outer {
		searched += 1 + len(s.bound)
		for i := range slices.Backward(s.bound) {
			if ok = s.bound[i].name == name; ok {
				d = s.bound[i].value
				break
			}
		}
	}
	r.steps += searched * (1 + len(name)/64) / 8
	return d, ok
}

// A member is one of the members of $states.
type member string

const (
	inputMember       member = "input"
	contextMember     member = "context"
	resultMember      member = "result"
	errorOutputMember member = "errorOutput"
)

func statesMembers() []member {
	return []member{inputMember, contextMember, resultMember, errorOutputMember}
}

// allStates returns $states as an object.
func (r *run) allStates() datum {
	var all members
	for _, m := range statesMembers() {
		all.add(r, string(m), r.states(m))
	}
	return fromJSON(value.Object(all.json...))
}

// states returns a member of $states, or nothing.
func (r *run) states(m member) datum {
	given := r.env.ErrorOutput
	switch m {
	case inputMember:
		given = &r.env.Input
	case contextMember:
		given = &r.env.Context
	case resultMember:
		given = r.env.Result
	case errorOutputMember:
	default:
		return datum{}
	}
	if given == nil {
		return datum{}
	}
	return fromJSON(*given)
}

// statesMember returns the member of $states that a path starts with, if it does.
func statesMember(path *syntax.Path) *syntax.Name {
	first := path.Steps[0]
	if v, ok := first.Expr.(*syntax.Variable); !ok || v.Name != "states" || len(path.Steps) < 2 || !isPlain(first) {
		return nil
	}
	name, _ := path.Steps[1].Expr.(*syntax.Name)
	return name
}

func isPlain(s *syntax.Step) bool {
	return s.Order == nil && s.Stages == nil && s.Focus == nil && s.Index == nil
}
