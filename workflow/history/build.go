package history

import (
	"cmp"
	"fmt"
)

// A builder makes the tree of visits from the events.
//
// The events of branches and iterations are interleaved, and most do not name their state.
// But each names the event that led to it, which belongs to the same visit, to the one
// before it, or to one inside it.
type builder struct {
	*History
	places map[int]place     // by the id of an event
	open   map[string]*visit // the latest of each state
	top    *visit            // the latest at the top level
	again  bool              // a redrive has just begun
}

// deepest is far more Parallel and Map states than a definition can nest. It bounds the work for one event.
const deepest = 500

// A place is what an event belongs to: a visit, and a scope too if the event starts one.
type place struct {
	visit  *visit
	starts *scope
}

func (h *History) build() error {
	h.root, h.visits = &scope{start: h.events[0]}, map[visitKey][]*visit{}
	b := builder{History: h, places: make(map[int]place, len(h.events)), open: map[string]*visit{}}
	b.places[0] = place{starts: h.root}
	for _, e := range h.events {
		from, ok := b.places[e.previous]
		if !ok {
			return h.lacks("event %d follows event %d, which is not there", e.id, e.previous)
		}
		if e.subject == ofExecution && e.verb == redriven && b.top != nil && b.top.entered.subject != ofState {
			h.Unfollowed = e.id
			break
		}
		if b.places[e.id], ok = b.add(e, from); !ok {
			return fmt.Errorf("event %d does not fit after event %d; give the history of one execution, as AWS prints it", e.id, e.previous)
		}
		h.last = e
	}
	if h.End.Status == "" {
		h.End = b.end(Running, h.last, b.top)
	}
	return nil
}

// add puts an event in the tree, given the place of the one before it. It returns the event's own place.
func (b *builder) add(e *event, from place) (_ place, fits bool) {
	v := from.visit
	switch {
	case e.subject == ofExecution:
		return b.execution(e, v), true
	case e.subject == otherSubject, e.verb == otherVerb, e.verb == aborted: // a visit that was aborted simply has no end
		return from, true
	case e.verb == entered:
		v = b.enter(e, from)
	case e.verb == exited:
		v = v.around(func(v *visit) bool { return v.name() == e.Name })
		if v != nil {
			v.exited, v.failed = e, false
		}
	case e.subject == ofEvaluation: // the event that it names may be an earlier one
		if v = b.places[e.blamed()].visit; v == nil || v.name() != e.State {
			v = cmp.Or(b.open[e.State], from.visit)
		}
		if v != nil {
			v.failure = e
		}
	case e.subject == ofIteration:
		return b.iteration(e, v)
	case e.subject == ofParallel, e.subject == ofMap:
		return b.container(e, v)
	case e.subject == ofMapRun:
		return from, v != nil && v.entered.subject == ofMap && v.latest() != nil && b.call(e, v)
	default:
		return from, v != nil && v.entered.subject == ofState && b.call(e, v)
	}
	return place{visit: v}, v != nil
}

// around returns the innermost visit, from v outward, that passes a test, or nil.
func (v *visit) around(test func(*visit) bool) *visit {
	for v != nil && !test(v) {
		v = v.scope.owner
	}
	return v
}

func (b *builder) enter(e *event, from place) *visit {
	v, before := &visit{entered: e, scope: from.starts}, from.visit
	switch {
	case b.again && before != nil && before.exited == nil && before.name() == e.Name: // a redrive enters it anew
		before.entered = e
		return before
	case v.scope != nil:
		v.scope.first = append(v.scope.first, v)
	case before == nil:
		return nil
	default:
		v.scope, before.next = before.scope, v
	}
	b.again = false
	if v.scope == b.root {
		b.top = v
	} else {
		v.depth = v.scope.owner.depth + 1
	}
	if v.depth > deepest {
		return nil
	}
	key := visitKey{v.scope, e.Name}
	b.visits[key], b.open[e.Name] = append(b.visits[key], v), v
	return v
}

// call adds an event of a task, or of a distributed Map's run.
func (b *builder) call(e *event, v *visit) (fits bool) {
	a := v.latest()
	if e.subject == ofTask && (e.verb == scheduled || e.verb == failed && (a == nil || a.ended != nil)) { // it may fail to be scheduled
		a = &attempt{scheduled: e}
		v.attempts, v.failure = append(v.attempts, a), nil
	}
	if a == nil {
		return false
	}
	a.distributed = e.subject == ofMapRun
	switch e.verb {
	case scheduled:
		v.called = e
	case started:
		a.started = e
	case failed, timedOut:
		a.ended, v.failure = e, e
	case succeeded:
		a.ended = e
	default:
	}
	return true
}

// container adds the start or the end of a Parallel or Map state's work. A retry has only
// a new start, which follows the inner event that failed.
func (b *builder) container(e *event, from *visit) (_ place, fits bool) {
	v := from.around(func(v *visit) bool {
		return v.entered.subject == e.subject && v.exited == nil && !v.failed && !v.gaveUp
	})
	if v == nil {
		return place{}, false
	}
	if a := v.latest(); a != nil && a.ended == nil {
		a.ended = e
		if e.verb != succeeded {
			from.fail(v)
		} else if e.subject == ofParallel {
			a.scopes[0].complete = true
		}
	}
	v.gaveUp = e.verb == failed
	if e.verb != started {
		return place{visit: v}, true
	}
	a := &attempt{scheduled: e, scopes: map[int]*scope{}}
	v.attempts, v.failure = append(v.attempts, a), nil
	if e.subject == ofParallel {
		a.scopes[0] = &scope{owner: v, start: e}
	}
	return place{v, a.scopes[0]}, true
}

func (b *builder) iteration(e *event, from *visit) (_ place, fits bool) {
	v := from.around(func(v *visit) bool { return v.name() == e.Name && v.entered.subject == ofMap })
	if v == nil || v.latest() == nil || v.latest().scopes == nil {
		return place{}, false
	}
	switch scopes := v.latest().scopes; {
	case e.verb == started:
		scopes[e.Index] = &scope{owner: v, start: e}
		return place{v, scopes[e.Index]}, true
	case e.verb == succeeded && scopes[e.Index] != nil:
		scopes[e.Index].complete = true
	case e.verb == failed:
		from.fail(v)
	}
	return place{visit: v}, true
}

// fail marks a visit as failed unless it has exited, and those around it, short of outer.
func (v *visit) fail(outer *visit) {
	for ; v != nil && v != outer && v.exited == nil; v = v.scope.owner {
		v.failed = true
		if owner := v.scope.owner; owner != nil && owner.latest() != nil {
			owner.latest().culprit = v
		}
	}
}
