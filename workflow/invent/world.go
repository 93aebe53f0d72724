package invent

import (
	"maps"
	"slices"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/internal/asl"
	"github.com/sfnx/sfnx/workflow/internal/lineage"
	"github.com/sfnx/sfnx/workflow/internal/rerun"
	"github.com/sfnx/sfnx/workflow/internal/shape"
	"github.com/sfnx/sfnx/workflow/internal/trail"
)

// A world is all that is made up for one run. Like a sketch, it is never changed.
type world struct {
	input *sketch            // nil if it is given
	mocks map[string][]reply // by name, for those that are not given; the last reply repeats

	doubts []doubt // what had to be made up only because the machine may have a bug
}

// A reply is the outcome of one call.
type reply struct {
	result *sketch
	thrown *sketch // if it throws in place of the result: an object with Error and Cause
}

// throwing returns r with an error of some name.
func (r reply) throwing(name string) reply {
	text := func(like value.Value) *sketch { return &sketch{types: shape.String, like: like} }
	r.thrown = &sketch{types: shape.Object, keys: []string{"Error", "Cause"},
		parts: []part{{lineage.Move{Key: "Error"}, text(value.String(name))}, {lineage.Move{Key: "Cause"}, text(value.Value{})}}}
	return r
}

// An opening is a part of a world.
type opening struct {
	mock   string // "" for the input
	call   int
	thrown bool // it is in the error, and not in the result
	path   lineage.Path
}

// is reports whether two openings are the same place.
func (o opening) is(other opening) bool {
	return o.call == other.call && len(o.path) == len(other.path) && o.holds(other)
}

// holds reports whether another opening is o or a part of it, in any call.
func (o opening) holds(other opening) bool {
	_, inside := other.path.CutPrefix(o.path)
	return o.mock == other.mock && o.thrown == other.thrown && inside
}

// blankReply returns what a task, or a Map's ItemReader, gives before anything reads it.
func blankReply(s *asl.State) reply {
	if s.Type == asl.Map {
		item := &sketch{types: shape.Any, keys: s.Map.Reader.Keys}
		if item.keys != nil || s.Map.Reader.IsText {
			item.types = shape.Object
		}
		if s.Map.Reader.IsText {
			item.inner = &sketch{types: shape.String}
		}
		return reply{result: &sketch{types: shape.Array, inner: item}}
	}
	if !s.HasModelledResult() {
		return reply{result: &sketch{types: shape.Any, like: value.Object()}}
	}
	in := s.Resource.Integration
	result := blank(in.Result, in.Settled)
	answer := lineage.Path{{Key: in.Answer}}
	if in.Answer == "" {
		return reply{result: result}
	}
	if in.AnswerIsText {
		answer = append(answer, lineage.Move{Kind: lineage.Parse})
	}
	result.like = in.Answering(value.Object())
	return reply{result: result.edit(answer, func(s *sketch) *sketch { return s })}
}

// opening returns the part of the world that gave the data at an origin, if it is made up.
func (w world) opening(origin trail.Point) (o opening, ok bool) {
	o = opening{mock: origin.Name, path: origin.Path}
	if n := len(origin.Calls); n > 0 {
		o.call = origin.Calls[n-1]
	}
	switch origin.Stage {
	case asl.Input:
		return opening{path: origin.Path}, w.input != nil
	case asl.AfterItemsPath:
		o.mock += asl.ReaderSuffix
	case asl.ErrorOutput:
		o.thrown = true
		return o, w.mocks[o.mock] != nil && w.reply(o.mock, o.call).thrown != nil
	default:
	}
	return o, w.mocks[o.mock] != nil
}

func (w world) reply(mock string, call int) reply {
	replies := w.mocks[mock]
	return replies[min(call, len(replies)-1)]
}

// withReply returns w with another reply to one call. If that call had the last reply,
// the later calls get the new one too.
func (w world) withReply(mock string, call int, r reply) world {
	replies := slices.Clone(w.mocks[mock])
	for len(replies) <= call {
		replies = append(replies, w.reply(mock, call))
	}
	replies[call] = r
	return w.withReplies(mock, replies)
}

func (w world) withReplies(mock string, replies []reply) world {
	w.mocks = maps.Clone(w.mocks)
	w.mocks[mock] = replies
	return w
}

// edit is sketch.edit for an opening. It reports whether there can be such a part, and whether w changed.
func (w world) edit(o opening, change func(*sketch) *sketch) (_ world, possible, changed bool) {
	var r reply
	root := &w.input
	if o.mock != "" {
		r, root = w.reply(o.mock, o.call), &r.result
	}
	if o.thrown {
		root = &r.thrown
	}
	if *root == nil {
		return w, false, false
	}
	edited := (*root).edit(o.path, change)
	if edited == nil || edited.size() > mostValues {
		return w, false, false
	}
	if edited == *root {
		return w, true, false
	}
	*root = edited
	if o.mock != "" {
		w = w.withReply(o.mock, o.call, r)
	}
	return w, true, true
}

// isPinned reports whether a pin fixes the part at an opening.
func (w world) isPinned(o opening) (pinned bool) {
	w.edit(o, func(part *sketch) *sketch {
		pinned = part.pin != nil
		return part
	})
	return pinned
}

// mock writes the replies of one name as package workflow reads them.
func (w world) mock(name string, s *asl.State) value.Value {
	var outcomes []value.Value
	for _, r := range w.mocks[name] {
		outcomes = append(outcomes, r.outcome(s))
	}
	outcomes = rerun.Shortest(outcomes)
	if len(outcomes) == 1 {
		return outcomes[0]
	}
	return value.Array(outcomes...)
}

func (r reply) outcome(s *asl.State) value.Value {
	if r.thrown != nil {
		return value.Object().With("Throw", r.thrown.value("error", 1))
	}
	if s.Type == asl.Map {
		return value.Object().With("Return", r.result.value("items", 1))
	}
	if answer := r.onlyAnswer(s); answer != nil {
		return value.Object().With("Payload", answer.value("answer", 1))
	}
	return value.Object().With("Return", r.result.value("result", 1))
}

// onlyAnswer returns the callee's answer, if nothing else is decided about a result.
func (r reply) onlyAnswer(s *asl.State) *sketch {
	if !s.HasModelledResult() || len(r.result.parts) != 1 || r.result.pin != nil {
		return nil
	}
	switch in, answer := s.Resource.Integration, r.result.parts[0]; {
	case answer.Key != in.Answer || answer.isAbsent():
		return nil
	case !in.AnswerIsText:
		return answer.sketch
	case answer.pin == nil:
		return answer.parts[0].sketch
	}
	return nil
}
