package conformance

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/textfile"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

// An edit replaces the lines from first up to end.
type edit struct {
	first, end int
	text       string // whole lines
}

// Update rewrites the expectations that the results show to be wrong or missing,
// in a file that came from [Load]. Every other byte stays. It changes nothing unless
// the new file reads, and the updated cases pass. It returns those cases.
//
// A case is left as it is if its failure names a mistyped marker, a line that may be a
// note, or a byte that is not UTF-8. So is a case that has expectations, if its subject
// is refused: one mistake there would otherwise wipe them from every case.
func (f *File) Update(results []Result) (updated []*Case, err error) {
	var edits []edit
	pending, outcomes := map[*Case]bool{}, map[string]*Outcome{}
	for _, c := range f.Cases {
		pending[c] = true
	}
	for _, r := range results {
		if pending[r.Case] && r.canUpdate() {
			delete(pending, r.Case)
			updated = append(updated, r.Case)
			edits = append(edits, r.edits()...)
			outcomes[r.Case.Name] = r.outcome
		}
	}
	if len(edits) == 0 {
		return nil, nil
	}
	edited := apply(f.text, edits)
	if err := f.verify(edited, outcomes); err != nil {
		return nil, fmt.Errorf("%s is not updated, since %w", f.Name, err)
	}
	err = textfile.Edit(f.Name, func(text string) (string, error) {
		if text != f.text {
			return "", fmt.Errorf("%s changed while its cases ran", f.Name)
		}
		return edited, nil
	})
	if err != nil {
		return nil, err
	}
	return updated, nil
}

// verify checks that an edited file reads, that only its expectations have changed,
// and that they fit the outcomes, which are by the name of the case.
func (f *File) verify(edited string, outcomes map[string]*Outcome) error {
	cases, err := diskReader(f.Name, new(cache)).parse(edited)
	if err != nil {
		return fmt.Errorf("it would not read back: %w", err)
	}
	before, after := slices.DeleteFunc(split(f.text), (*section).isExpectation), slices.DeleteFunc(split(edited), (*section).isExpectation)
	if !slices.EqualFunc(before, after, func(a, b *section) bool { return a.name == b.name && a.text == b.text }) {
		return errors.New("more than its expectations would change")
	}
	for _, c := range cases {
		o := outcomes[c.Name]
		if o == nil {
			continue
		}
		r := Result{Case: c}
		r.compare(o, true)
		if r.Failure != "" {
			return fmt.Errorf("what the case %s gives cannot be written as an expectation", wording.Quote(c.Name))
		}
	}
	return nil
}

func (r *Result) canUpdate() bool {
	if r.outcome == nil || r.slip != nil {
		return false
	}
	return !r.outcome.Invalid || !slices.ContainsFunc(r.Case.expectations, func(s *section) bool { return s.name != "invalid" && s.text != "" })
}

// Changes says how an update alters the kind of outcome that the case expects,
// such as "want to error". It returns "" if that stays.
func (r *Result) Changes() string {
	for _, s := range r.wrong {
		if verdict, _ := r.outcome.verdict(); s != nil && s.name != verdict && s.text != "" && slices.Contains(verdicts, s.name) {
			return s.name + " to " + verdict
		}
	}
	return ""
}

// edits returns the changes to the file that make the case pass.
func (r *Result) edits() (edits []edit) {
	o := r.outcome
	verdict, verdictText := o.verdict()
	if message := firstLine(o.Message); verdict != "want" && message != "" && r.pinsMessage() {
		// After "NAME:" a later update can tell the message from a note.
		verdictText = strings.Replace(verdictText, "\n", ": ", 1) + message
	}
	for _, s := range r.wrong {
		if s == nil {
			continue
		}
		var text string
		switch {
		case slices.Contains(verdicts, s.name):
			text = verdictText
			if s.name != verdict {
				edits = append(edits, edit{s.line, s.line + 1, "-- " + verdict + " --\n"})
			}
		case s.name == "warning" && len(o.Warnings) == 0:
			edits = append(edits, edit{s.line, s.line + 1, ""})
		case s.name == "warning":
			text = firstLine(o.Warnings[0])
		case s.name == "next":
			text = firstLine(o.Next)
		default:
			text = layOut(o.field(s.name))
		}
		edits = append(edits, edit{s.first, s.end, text})
	}
	if slices.Contains(r.wrong, nil) { // last, so that it follows the text of an empty last section
		edits = append(edits, edit{r.Case.end, r.Case.end, "-- " + verdict + " --\n" + verdictText})
	}
	return edits
}

// pinsMessage reports whether a failure is written with its message. A name alone
// says too little when the case expected something else, and is kept only for a case
// that expected nothing, or a name alone.
func (r *Result) pinsMessage() bool {
	if slices.Contains(r.wrong, nil) {
		return slices.ContainsFunc(r.Case.expectations, func(s *section) bool { return s.text != "" })
	}
	return !slices.ContainsFunc(r.wrong, func(s *section) bool {
		return s.name == "error" && r.outcome.Failed && !strings.Contains(s.text, "\n") && !strings.Contains(s.text, ":")
	})
}

// verdict returns the section that pins the outcome, and its text.
func (o *Outcome) verdict() (name, text string) {
	switch {
	case o.Invalid:
		return "invalid", ""
	case o.Failed:
		return "error", errorName(o.Error) + "\n"
	}
	return "want", layOut(o.Output)
}

// firstLine returns text up to its first control character, as a line that is no marker.
func firstLine(text string) string {
	if i := strings.IndexFunc(text, func(r rune) bool { return display.Safe(string(r)) != string(r) }); i >= 0 {
		text = text[:i]
	}
	if text = strings.TrimSpace(text); text == "" {
		return ""
	}
	if strings.HasPrefix(text, "-- ") {
		text = " " + text
	}
	return text + "\n"
}

// layOut writes JSON with each part that is short, or very deep, on one line.
func layOut(v value.Value) string { return fit(v, "") + "\n" }

// fit is layOut for a value whose later lines start with a margin.
func fit(v value.Value, margin string) string {
	if v.Size() <= 100 || v.Depth() > 20 || !v.Kind().IsContainer() {
		return display.Safe(v.String())
	}
	brackets := "[]"
	if v.Kind() == value.KindObject {
		brackets = "{}"
	}
	inner := margin + "  "
	lines := make([]string, 0, v.Len())
	for _, element := range v.Elements() {
		lines = append(lines, inner+fit(element, inner))
	}
	for key, member := range v.Members() {
		lines = append(lines, inner+fit(value.String(key), "")+": "+fit(member, inner))
	}
	return brackets[:1] + "\n" + strings.Join(lines, ",\n") + "\n" + margin + brackets[1:]
}

// lineEnd returns the ending of a text's first line.
func lineEnd(text string) string {
	if first, _, _ := strings.Cut(text, "\n"); strings.HasSuffix(first, "\r") {
		return "\r\n"
	}
	return "\n"
}

// apply makes edits that do not overlap. New lines end as the line before them does.
func apply(text string, edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(a.first-b.first, a.end-b.end) })
	open := !strings.HasSuffix(text, "\n")
	if open {
		text += lineEnd(text)
	}
	lines, next := slices.Collect(strings.Lines(text)), 1
	var b strings.Builder
	for _, e := range edits {
		b.WriteString(strings.Join(lines[next-1:e.first-1], ""))
		b.WriteString(strings.ReplaceAll(e.text, "\n", lineEnd(lines[max(e.first-2, 0)])))
		next = e.end
	}
	b.WriteString(strings.Join(lines[next-1:], ""))
	if open {
		return strings.TrimSuffix(b.String(), lineEnd(text))
	}
	return b.String()
}
