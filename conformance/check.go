package conformance

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/diag"
	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/render"
	"github.com/sfnx/sfnx/value"
)

// A Result is the verdict on one case.
type Result struct {
	Case    *Case
	Skipped bool
	Failure string // empty if it passed; else file:line, the case and what differs

	// Warnings, each as file:line and a message, are of mocks that name no state or that
	// their service could not return, and of set options that name no placeholder. Cases
	// that share the line have the same one.
	Warnings []string

	slip    *slip      // that may have caused the failure
	outcome *Outcome   // nil if it passed, or there was no answer
	wrong   []*section // nil stands for a missing want, error or invalid
}

// Check evaluates a case and compares the outcome with its expectations. A nil
// evaluator means sfnx. Any other is not held to sfnx's messages and warnings.
func (c *Case) Check(ctx context.Context, evaluator Evaluator) Result {
	if evaluator != nil {
		return c.check(ctx, false, evaluator.Evaluate)
	}
	return c.check(ctx, true, Evaluate)
}

// check is Check with a function as the evaluator. OwnWording holds it to sfnx's messages and warnings.
func (c *Case) check(ctx context.Context, ownWording bool, evaluate func(context.Context, *Case) (Outcome, error)) Result {
	r := Result{Case: c}
	o, err := evaluate(ctx, c)
	if errors.Is(err, errors.ErrUnsupported) {
		r.Skipped = true
		return r
	}
	if err != nil {
		r.fail(c.Line, "there is no answer: "+err.Error())
	} else {
		r.compare(&o, ownWording)
	}
	r.slip = c.mistyped
	if r.slip == nil && r.Failure != "" {
		r.slip = r.findSlip()
	}
	if r.slip != nil {
		r.fail(r.slip.line, r.slip.message)
	}
	if ownWording {
		r.warn(o.misfits)
	}
	return r
}

// compare records how an outcome departs from the case's expectations.
func (r *Result) compare(o *Outcome, ownWording bool) {
	c := r.Case
	// Sections such as next stand in for want, but only if nothing failed.
	hasVerdict := slices.ContainsFunc(c.expectations, func(s *section) bool { return slices.Contains(verdicts, s.name) })
	hasAccount := slices.ContainsFunc(c.expectations, func(s *section) bool { return slices.Contains(accounts, s.name) })
	switch {
	case !hasVerdict && !hasAccount:
		r.wrong = append(r.wrong, nil)
		r.fail(c.Line, "the case has no expectation; add want, error or invalid, or run with --update\ngot:  "+o.String())
	case !hasVerdict && (o.Failed || o.Invalid):
		r.wrong = append(r.wrong, nil)
		r.fail(c.Line, "want: success\ngot:  "+o.String())
	}
	for _, s := range c.expectations {
		if difference := o.differs(s, ownWording); difference != "" {
			r.wrong = append(r.wrong, s)
			r.fail(s.line, difference)
		}
	}
	if len(r.wrong) > 0 {
		r.outcome = o
	}
}

// warn records the warnings that neither the failure nor an expectation tells of.
func (r *Result) warn(misfits []diag.Diagnostic) {
	c := r.Case
	add := func(line int, message string) {
		r.Warnings = append(r.Warnings, display.Safe(fmt.Sprintf("%s:%d: %s", c.File, line, message)))
	}
	for _, option := range c.sets {
		if err := option.stray(); err != nil {
			add(option.line, "set: "+err.Error())
		}
	}
	for i, users := range c.mockUsers {
		for _, warning := range slices.Concat(users.strays(), misfits) {
			isExpected := slices.ContainsFunc(c.expectations, func(s *section) bool {
				return s.name == "warning" && s.text != "" && missingText("", words(warning), s.text, true) == ""
			})
			if !isExpected && (warning.State == "" || c.layerOf(warning.State) == i) {
				add(users.line, strings.ReplaceAll(words(warning), "\n", "; "))
			}
		}
	}
}

func (r *Result) fail(line int, difference string) {
	r.Failure += display.Safe(fmt.Sprintf("%s:%d: %s", r.Case.File, line, r.Case.Name)) + "\n"
	for text := range strings.Lines(difference) {
		r.Failure += "    " + display.Safe(strings.TrimSuffix(text, "\n")) + "\n"
	}
}

// String sums an outcome up on one line, and a lost key on a second.
func (o *Outcome) String() string {
	message, _, _ := strings.Cut(o.Message, "\n")
	if o.Place != "" {
		message = "in " + o.Place + ": " + message
	}
	switch {
	case o.Invalid:
		return "invalid: " + display.Cut(message, 300)
	case o.Lost != "":
		return "error " + o.Error + ": " + display.Cut(message, 300) + "\nlost: " + o.Lost
	case o.Failed:
		return strings.TrimSuffix("error "+o.Error+": "+display.Cut(message, 300), ": ")
	}
	return render.Line(o.Output, 300)
}

// differs says how the outcome departs from one expectation, or returns "".
func (o *Outcome) differs(s *section, ownWording bool) string {
	switch s.name {
	case "error":
		texts, named := o.errorTexts(s)
		if !named {
			return "want: error " + strings.SplitN(s.text, "\n", 2)[0] + "\ngot:  " + o.String()
		}
		return missingText("message", o.Message, texts, ownWording)
	case "invalid":
		if !o.Invalid {
			return "want: invalid\ngot:  " + o.String()
		}
		return missingText("message", o.Message, s.text, ownWording)
	case "warning":
		if len(o.Warnings) == 0 && ownWording {
			return "want: a warning\ngot:  none"
		}
		return missingText("warning", strings.Join(o.Warnings, "\n"), s.text, ownWording)
	case "next":
		if o.Next != s.text {
			return fmt.Sprintf("next differs\nwant: %q\ngot:  %q", s.text, o.Next)
		}
		return ""
	}
	switch got := o.field(s.name); {
	case s.text == "":
		return "the section " + s.name + " is empty; fill it in, or run with --update\ngot:  " + render.Line(got, 300)
	case s.name == "want" && (o.Failed || o.Invalid):
		return "want: " + render.Line(s.value, 300) + "\ngot:  " + o.String()
	default:
		return render.Diff(strings.Replace(s.name, "want", "the value", 1), "want", "got", s.value, got)
	}
}

// errorTexts reports whether an error section names the outcome's error, and
// returns the rest of the section.
func (o *Outcome) errorTexts(s *section) (texts string, named bool) {
	first, rest, _ := strings.Cut(s.text, "\n")
	first = strings.TrimSpace(first)
	for i, name := range []string{errorName(o.Error), o.SpecError} {
		if text, ok := strings.CutPrefix(first+":", name+":"); ok && o.Failed && (i == 0 || name != "") {
			return strings.TrimSuffix(text, ":") + "\n" + rest, true
		}
	}
	return "", false
}

// errorName writes a name for the first line of an error section. One that is
// empty, or would not read back, goes in JSON's quotes.
func errorName(name string) string {
	if name == "" || name != strings.TrimSpace(name) || display.Safe(name) != name || strings.HasPrefix(name, "-- ") {
		return value.String(name).String()
	}
	return name
}

// missingText says which of some lines got does not hold, or returns "". Only sfnx's own wording
// is held to them.
func missingText(what, got, lines string, ownWording bool) string {
	for line := range strings.Lines(lines) {
		if line = strings.TrimSpace(line); ownWording && !strings.Contains(got, line) {
			return fmt.Sprintf("want: a %s that holds %s\ngot:  %s", what, wording.Quote(line), display.Cut(strings.ReplaceAll(got, "\n", "; "), 500))
		}
	}
	return ""
}

// field returns the outcome's value for a section that holds JSON.
func (o *Outcome) field(name string) value.Value {
	var list []value.Value
	switch name {
	case "want":
		return o.Output
	case "task-input":
		return o.TaskInput
	case "assigned":
		if o.Assigned.Kind() == value.KindNull {
			return value.Object()
		}
		return o.Assigned
	case "events":
		return value.Int(int64(o.Events))
	case "seconds":
		return value.Float(o.Seconds)
	case "waits":
		for _, wait := range o.Waits {
			list = append(list, value.Float(wait))
		}
	case "route":
		for _, state := range o.Route {
			list = append(list, value.String(state))
		}
	}
	return value.Array(list...)
}
