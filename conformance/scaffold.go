package conformance

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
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
	texts, taken := make([]string, len(s.Suite.Cases)), map[string]int{}
	for i, c := range s.Suite.Cases {
		c.Name = strings.Join(strings.Fields(display.Safe(c.Name)), " ")
		taken[c.Name]++
		if taken[c.Name] > 1 {
			c.Name += " #" + strconv.Itoa(taken[c.Name])
		}
		texts[i] = caseText(c)
	}
	read := func(text string) ([]*Case, error) { return diskReader(s.File, new(cache)).parse(text) }
	cases, err := read(shared + strings.Join(texts, ""))
	if err != nil {
		return "", nil, fmt.Errorf("the cases would not read back from a golden file: %w", err)
	}
	var b strings.Builder
	var unanswered error
	for i, c := range cases {
		if outcome, err := Evaluate(ctx, c); err == nil {
			b.WriteString(texts[i] + c.expect(&outcome))
			// The route does not list the states of a distributed Map, so their tasks' inputs stand in.
			if outcome.TaskInput.Len() > 0 && (i == 0 || outcome.enteredChild) {
				b.WriteString("-- task-input --\n" + layOut(outcome.TaskInput))
			}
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

func caseText(c invent.Case) string {
	text := "\n-- case " + c.Name + " --\n"
	if len(c.Doubts) > 0 {
		text += "# This may be a bug: " + display.Safe(strings.Join(c.Doubts, "; ")) + "\n"
	}
	if c.Input != nil {
		text += "-- input --\n" + layOut(*c.Input)
	}
	if c.Mocks.Len() > 0 {
		text += "-- extra-mocks --\n" + layOut(c.Mocks)
	}
	return text
}
