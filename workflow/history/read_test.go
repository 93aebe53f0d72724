package history_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/history"
)

const nested = `{"StartAt": "A", "States": {
	"A": {"Type": "Map", "Retry": [{"ErrorEquals": ["E"], "MaxAttempts": 1}], "End": true, "ItemProcessor": {"StartAt": "B", "States": {
		"B": {"Type": "Parallel", "End": true, "Branches": [
			{"StartAt": "C", "States": {"C": {` + lambda + `, "Parameters": {"id.$": "States.UUID()"}, "End": true}}},
			{"StartAt": "D", "States": {"D": {"Type": "Wait", "Seconds": 3, "End": true}}}]}}}}}}`

func nestedEvents(t testing.TB) []object {
	calls := 0
	return record(t, compile(t, nested), parse(t, `[1, 2]`), 1, func(string, value.Value) value.Value {
		if calls++; calls == 2 {
			return parse(t, `{"Throw": {"Error": "E"}}`)
		}
		return parse(t, `{"Return": "é"}`)
	})
}

// logged returns the messages that CloudWatch Logs would have for some events.
func logged(t testing.TB, events []object, name string) (messages []string) {
	for _, e := range events {
		at, err := time.Parse(time.RFC3339Nano, e["timestamp"].(string))
		require.NoError(t, err)
		messages = append(messages, text(t, object{"id": fmt.Sprint(e["id"]), "previous_event_id": fmt.Sprint(e["previousEventId"]), "type": e["type"],
			"details": e["someEventDetails"], "event_timestamp": fmt.Sprint(at.UnixMilli()), "redrive_count": "0",
			"execution_arn": "arn:aws:states:eu-west-1:000011112222:express:Orders:" + name + ":7"}))
	}
	return messages
}

func wrapped(messages []string, key string) (entries []object) {
	for _, message := range messages {
		entries = append(entries, object{"timestamp": int64(1935817689000), key: message, "logStreamName": "states/Orders"})
	}
	return entries
}

func TestEveryFormGivesTheSameReplay(t *testing.T) {
	events := nestedEvents(t)
	whole, messages := text(t, object{"events": events}), logged(t, events, "one")
	reversed, epoch := slices.Clone(events), nestedEvents(t)
	slices.Reverse(reversed)
	for _, e := range epoch {
		at, _ := time.Parse(time.RFC3339Nano, e["timestamp"].(string))
		e["timestamp"] = float64(at.UnixMilli()) / 1000
	}
	wide := []byte{0xFF, 0xFE}
	for _, unit := range utf16.Encode([]rune(whole + "\r\n")) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	want := replay(t, nested, events, history.Options{})
	for name, form := range map[string]string{
		"reversed list":           text(t, reversed),
		"epoch times":             text(t, epoch),
		"offsets without a colon": strings.ReplaceAll(whole, `Z"`, `+0000"`),
		"times without a zone":    strings.ReplaceAll(whole, `Z"`, `"`),
		"capitals and nulls": strings.NewReplacer(`"events"`, `"Events"`, `"previous`, `"Previous`, `"someEventDetails"`, `"SomeEventDetails"`,
			`"name"`, `"Name"`, `"input"`, `"Input"`, `"type"`, `"OtherEventDetails":null,"Type"`).Replace(whole),
		"BOM":    "\uFEFF\r\n" + whole,
		"UTF-16": string(wide),
		"pages":  text(t, object{"events": events[:9], "nextToken": "x"}) + "\n" + text(t, object{"events": events[8:]}),
		"filter-log-events": text(t, object{"nextToken": "x",
			"events": wrapped(slices.Concat([]string{"Permissions are set"}, logged(t, events[:5], "two"), messages), "message")}),
		"get-log-events": text(t, object{"events": wrapped(messages, "message"), "nextForwardToken": "f/1"}),
		"Logs Insights":  text(t, wrapped(messages, "@message")),
		"lines":          strings.Join(messages, "\r\n\r\n"),
		"exported lines": "2031-05-06T07:08:09.000Z " + strings.Join(messages, "\n2031-05-06T07:08:09.000Z "),
	} {
		h, err := history.Read(strings.NewReader(form), "one")
		require.NoError(t, err, name)
		r, err := h.Replay(t.Context(), compile(t, nested), history.Options{})
		require.NoError(t, err, name)
		assert.Empty(t, r.Differences, name)
		assert.Equal(t, fmt.Sprint(want.Execution), fmt.Sprint(r.Execution), name)
	}
}

func TestAGapIsRefused(t *testing.T) {
	events := nestedEvents(t)
	for i := 1; i < len(events)-1; i++ {
		_, err := history.Read(strings.NewReader(text(t, slices.Concat(events[:i], events[i+1:]))), "")
		assert.ErrorContains(t, err, fmt.Sprintf("event %d is missing", i+1))
	}
}

// FuzzRead also replays what it can read, and makes a script of that.
func FuzzRead(f *testing.F) {
	events := nestedEvents(f)
	example, err := os.ReadFile("../../examples/receipt.history.json")
	require.NoError(f, err)
	f.Add(string(example))
	f.Add(text(f, events))
	f.Add(text(f, object{"events": wrapped(logged(f, events[:12], "one"), "message")}))
	m := compile(f, nested)
	f.Fuzz(func(t *testing.T, text string) {
		if h, err := history.Read(strings.NewReader(text), ""); err != nil {
			assert.NotEmpty(t, err.Error())
		} else if r, err := h.Replay(t.Context(), m, history.Options{}); err == nil {
			assert.NotEmpty(t, h.End.Status)
			_, _ = r.Script(t.Context())
		}
	})
}

// FuzzTree damages the order of a history, which the fuzzing of text seldom does.
func FuzzTree(f *testing.F) {
	f.Add([]byte{0, 7, 3, 1, 20, 9, 2, 30, 4})
	events, m := nestedEvents(f), compile(f, nested)
	types := []string{"ExecutionRedriven", "ExecutionFailed", "ExecutionStarted", "ExecutionTimedOut", "MapRunStarted", "MapRunSucceeded", "EvaluationFailed", "TaskTimedOut"}
	for _, e := range events {
		types = append(types, e["type"].(string))
	}
	f.Fuzz(func(t *testing.T, edits []byte) {
		damaged := slices.Clone(events)
		for ; len(edits) >= 3; edits = edits[3:] {
			i, other := int(edits[1])%len(events), int(edits[2])
			damaged[i] = maps.Clone(damaged[i])
			switch key := []string{"type", "previousEventId", "someEventDetails", "timestamp"}[edits[0]%4]; key {
			case "type":
				damaged[i][key] = types[other%len(types)]
			default:
				damaged[i][key] = events[other%len(events)][key]
			}
		}
		if h, err := history.Read(strings.NewReader(text(t, damaged)), ""); err == nil {
			r, err := h.Replay(t.Context(), m, history.Options{})
			require.NoError(t, err)
			_, _ = r.Script(t.Context())
		}
	})
}
