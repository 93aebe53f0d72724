package conformance

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/workflow/invent"
	"github.com/sfnx/sfnx/workflow/load"
)

// A Scaffold is a golden file of made-up cases for one machine.
type Scaffold struct {
	File       string       // the name that it is to have
	Definition string       // the name of the machine's file
	Options    load.Options // with which the machine is loaded
	Suite      invent.Suite
}

const scaffoldHeading = `These cases were made up by sfnx scaffold. Their expectations record what the definition
does now, which may not be what it should do. Read each before you trust it.
`

// Write returns the file's text, and its cases, all of which pass. It leaves out those that have no answer.
func (s *Scaffold) Write(ctx context.Context) (text string, _ []*Case, err error) {
	shared, err := s.sharedPart()
	if err != nil {
		return "", nil, err
	}
	draft := shared
	for _, c := range s.Suite.Cases {
		draft += caseText(c, "")
	}
	read := func(text string) ([]*Case, error) { return diskReader(s.File, new(cache)).parse(text) }
	cases, err := read(draft)
	if err != nil {
		return "", nil, fmt.Errorf("the cases would not read back from a golden file: %w", err)
	}
	var b strings.Builder
	var unanswered error
	for i, c := range cases {
		if outcome, err := Evaluate(ctx, c); err == nil {
			b.WriteString(caseText(s.Suite.Cases[i], outcome.remark()) + c.expect(&outcome))
		} else if unanswered == nil {
			unanswered = err
		}
	}
	if b.Len() == 0 {
		return "", nil, fmt.Errorf("no case has an answer: %w", unanswered)
	}
	if cases, err = read(shared + b.String()); err == nil && slices.ContainsFunc(cases, func(c *Case) bool { return c.Check(ctx, nil).Failure != "" }) {
		err = errors.New("what a case gives cannot be written as an expectation")
	}
	return shared + b.String(), cases, err
}

func (s *Scaffold) sharedPart() (string, error) {
	definition, err := relative(s.Definition, s.File)
	if err != nil {
		return "", err
	}
	c := Case{Kind: Machine, Express: s.Options.Express, Link: Link{File: definition, Machine: s.Options.Machine, Set: map[string]string{}}}
	maps.Copy(c.Link.Set, s.Options.Set)
	maps.Copy(c.Link.Set, s.Suite.Set)
	var options strings.Builder
	c.writeOptions(&options, "")
	text := scaffoldHeading + options.String() + "\n-- machine --\n@" + definition + "\n-- input --\n" + layOut(*s.Suite.Input)
	if s.Suite.Mocks.Len() > 0 {
		text += "-- mocks --\n" + layOut(s.Suite.Mocks)
	}
	return text, nil
}

func caseText(c invent.Case, remark string) string {
	text := "\n-- case " + strings.Join(strings.Fields(display.Safe(c.Name)), " ") + " --\n" + remark
	if c.Input != nil {
		text += "-- input --\n" + layOut(*c.Input)
	}
	if c.Mocks.Len() > 0 {
		text += "-- extra-mocks --\n" + layOut(c.Mocks)
	}
	return text
}

// remark returns a comment on an outcome that is a failure of one of the machine's fields, or "".
func (o *Outcome) remark() string {
	if !o.inField {
		return ""
	}
	return "# This may be a bug. It fails with " + firstLine(strings.TrimPrefix(o.String(), "error "))
}
