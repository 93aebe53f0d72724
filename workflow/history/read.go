package history

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/textfile"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

// The limits on what [Read] takes.
const (
	MaxBytes  = 1 << 30
	MaxEvents = 500_000
)

// ErrSeveral is wrapped by the error of [Read] when an execution must be picked.
var ErrSeveral = errors.New("the log holds several executions")

// A refusal is an error that needs no place in the text.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

// Read reads one execution's history: what GetExecutionHistory gives, in either order, or
// the events of CloudWatch Logs. If a log has several executions, execution picks one by
// its name or ARN. A history that lacks events or data is refused with the command that
// fetches it whole.
func Read(r io.Reader, execution string) (*History, error) {
	byARN, total := map[string][]*event{}, 0
	d := decoder{found: func(e *event) error {
		if total++; total > MaxEvents {
			return refusal{fmt.Errorf("%w: there are more than %d events", value.ErrLimit, MaxEvents)}
		}
		events := byARN[e.execution]
		if execution == "" || isNamed(e.execution, execution) {
			events = append(events, e)
		}
		byARN[e.execution] = events
		return nil
	}}
	limited := &io.LimitedReader{R: textfile.NewReader(r), N: MaxBytes + 1}
	err := d.text(bufio.NewReaderSize(limited, 64<<10))
	if limited.N == 0 {
		err = fmt.Errorf("%w: the text is larger than %s", value.ErrLimit, wording.Bytes(MaxBytes))
	}
	if err != nil {
		return nil, err
	}
	h := new(History)
	if total == 0 && d.plain {
		return nil, h.lacks("it is neither JSON nor the lines of a log")
	}
	if h.ARN, err = pick(byARN, execution); err != nil {
		return nil, err
	}
	h.Express = strings.Contains(h.ARN, ":express:")
	h.events = byARN[h.ARN]
	slices.SortStableFunc(h.events, func(a, b *event) int { return cmp.Compare(a.id, b.id) })
	if err := cmp.Or(h.checkPages(d.paged), h.dropRepeats(), h.checkIDs(), h.checkData()); err != nil {
		return nil, err
	}
	h.setTimes()
	if h.Input, err = h.events[0].data(); err == nil {
		err = h.build()
	}
	if err != nil {
		return nil, err
	}
	return h, nil
}

// nameOf returns the name in an execution's ARN.
func nameOf(arn string) string {
	const name = 7 // arn:aws:states:REGION:ACCOUNT:execution:MACHINE:NAME
	if parts := strings.Split(arn, ":"); len(parts) > name {
		return parts[name]
	}
	return arn
}

func isNamed(arn, name string) bool { return arn == "" || arn == name || nameOf(arn) == name }

// pick returns the ARN of the one execution whose events were kept.
func pick(byARN map[string][]*event, wanted string) (string, error) {
	all := slices.Sorted(maps.Keys(byARN))
	kept := slices.DeleteFunc(slices.Clone(all), func(arn string) bool { return byARN[arn] == nil })
	switch {
	case len(all) == 0:
		return "", errors.New("it holds no events of an execution; fetch them with: " + new(History).fetch())
	case len(kept) == 1:
		return kept[0], nil
	case len(kept) == 0:
		for i, arn := range all {
			all[i] = nameOf(arn)
		}
		return "", fmt.Errorf("the log has no execution %s; %s", wording.Quote(wanted), wording.Missing(wanted, slices.Values(all), len(all), "executions")[0])
	}
	// Those that failed come first, since one of them is most likely wanted.
	var failures, others []string
	for _, arn := range kept {
		name := wording.Quote(nameOf(arn))
		if wanted != "" { // they have the same name
			name = arn
		}
		if slices.ContainsFunc(byARN[arn], func(e *event) bool { return e.subject == ofExecution && (e.verb == failed || e.verb == timedOut) }) {
			failures = append(failures, name+" (failed)")
		} else {
			others = append(others, name)
		}
	}
	names := strings.Join(append(failures, others...)[:min(len(kept), wording.Listed)], ", ")
	if len(kept) > wording.Listed {
		names += fmt.Sprintf(" and %d more", len(kept)-wording.Listed)
	}
	return "", fmt.Errorf("%w: %s", ErrSeveral, names)
}

// fetch returns the command that prints the whole history.
func (h *History) fetch() string {
	arn := "ARN"
	if h.ARN != "" && !strings.ContainsAny(h.ARN, `'"`) {
		arn = display.Cut(h.ARN, 300)
	}
	if h.Express {
		return `aws logs filter-log-events --log-group-name GROUP --filter-pattern '{$.execution_arn = "` + arn + `"}' --output json`
	} else if h.ARN != "" {
		arn = "'" + arn + "'"
	}
	return "aws stepfunctions get-execution-history --execution-arn " + arn + " --include-execution-data --output json"
}

// lacks returns the error of a history that is not whole.
func (h *History) lacks(format string, args ...any) error {
	advice := "; fetch the whole history with: "
	if h.Express {
		advice = "; the workflow must log at level ALL, with execution data. Then fetch its events with: "
	}
	return errors.New(fmt.Sprintf(format, args...) + advice + h.fetch())
}

// checkPages refuses one page of several. A page of a log may still hold all of one execution.
func (h *History) checkPages(paged bool) error {
	first, last := h.events[0], h.events[len(h.events)-1]
	switch hasEnd := last.subject == ofExecution && last.verb != started && last.verb != redriven; {
	case paged && (h.ARN == "" || !hasEnd):
		return h.lacks("it has a nextToken, so it is one page of several")
	case first.subject != ofExecution || first.verb != started:
		return h.lacks("it starts at event %d, and not with ExecutionStarted", first.id)
	}
	return nil
}

// dropRepeats keeps one of each event that pages or a log repeat.
func (h *History) dropRepeats() (err error) {
	h.events = slices.CompactFunc(h.events, func(a, b *event) bool {
		if a.id == b.id && (a.subject != b.subject || a.verb != b.verb || !a.time.Equal(b.time)) && err == nil {
			err = fmt.Errorf("two different events have the id %d; give the history of one execution", a.id)
		}
		return a.id == b.id
	})
	return err
}

// checkIDs refuses a history with a gap, as a log may have. AWS numbers the events from 1.
func (h *History) checkIDs() error {
	for i, e := range h.events {
		if e.id != i+1 {
			return h.lacks("event %d is missing", i+1)
		}
	}
	return nil
}

func (h *History) checkData() error {
	for _, e := range h.events {
		switch truncated := e.InputDetails.Truncated || e.OutputDetails.Truncated || e.AssignedDetails.Truncated; {
		case truncated && h.Express:
			return fmt.Errorf("CloudWatch Logs cut short the data of event %d, and an Express execution has no other history; give its input to sfnx run", e.id)
		case truncated:
			return h.lacks("the data of event %d is truncated", e.id)
		case e.payload() == "" && (e.verb == entered || e.verb == exited || e == h.events[0]):
			return h.lacks("event %d has no execution data", e.id)
		}
	}
	return nil
}

func (h *History) setTimes() {
	const spread = 0.0004 // seconds, so that rounding to milliseconds takes it away again
	h.Start = h.events[0].time.UTC()
	for i, e := range h.events {
		e.at = float64(e.time.UnixMilli()-h.Start.UnixMilli())/1000 + spread*float64(i)/float64(len(h.events))
	}
}
