package conformance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/internal/textfile"
	"github.com/sfnx/sfnx/internal/wording"
)

// Append adds a case to a golden file, which it creates if need be, with what the case
// gives now as its expectation: also a state's next state, and a machine's route. A case
// without a name gets one that is free. It changes nothing unless the whole file
// then reads, and the new case passes. Processes may append to one file at once.
func Append(ctx context.Context, file string, c Case) (name string, err error) {
	if s := notUTF8(0, c.Name+c.Expr); s != nil {
		return "", errors.New(s.message)
	}
	if c.Link.File, err = relative(c.Link.File, file); err != nil {
		return "", err
	}
	outcome, err := Evaluate(ctx, &c)
	if err != nil {
		return "", err
	}
	more := func(text string) (added string, err error) {
		if name, err = c.freeName(file, text); err != nil {
			return "", err
		}
		return c.addition(ctx, file, name, &outcome, text)
	}
	alone, err := more("") // first, so that a case that cannot be saved makes no empty file
	if err != nil {
		return "", err
	}
	err = textfile.Append(file, func(text string) (string, error) {
		if text == "" {
			return alone, nil
		}
		return more(text)
	})
	return name, err
}

// relative returns the path that leads from a golden file to another file, if there is one.
func relative(other, golden string) (string, error) {
	if other == "" {
		return "", nil
	}
	from, err := filepath.Abs(filepath.Dir(golden))
	if err == nil {
		other, err = filepath.Abs(other)
	}
	if err == nil {
		other, err = filepath.Rel(from, other)
	}
	return filepath.ToSlash(other), err
}

// freeName returns the case's name, or one made from its subject, that a file lacks.
func (c *Case) freeName(file, text string) (string, error) {
	taken := map[string]bool{}
	for _, s := range split(text) {
		if s.isCase() {
			taken[s.caseName()] = true
		}
	}
	name := c.Name
	if taken[name] {
		return "", fmt.Errorf("%s already has a case named %s", file, wording.Quote(name))
	}
	base := strings.TrimSpace(display.Cut(display.Safe(cmp.Or(c.Expr, c.Source, c.State, string(c.Kind))), 60))
	for n := 1; name == "" || taken[name]; n++ {
		name = strings.TrimSuffix(base+" #"+strconv.Itoa(n), " #1")
	}
	return name, nil
}

// addition returns what adds the case to a file's text, if it then reads and passes.
func (c *Case) addition(ctx context.Context, file, name string, outcome *Outcome, text string) (added string, _ error) {
	if strings.TrimSpace(text) != "" && !strings.Contains(text, "-- ") {
		return "", fmt.Errorf("%s is not a golden file", file)
	}
	eol := lineEnd(text)
	for text != "" && !strings.HasSuffix(text+added, "\n"+eol) {
		added += eol
	}
	added += strings.ReplaceAll(c.format(name, text)+c.expect(outcome), "\n", eol)
	cases, err := diskReader(file, new(cache)).parse(text + added)
	if err != nil {
		return "", err
	}
	if last := cases[len(cases)-1]; last.Name != name || last.Expr != strings.TrimSpace(c.Expr) || last.Check(ctx, nil).Failure != "" {
		return "", errors.New("the case would not read back from a golden file as it is")
	}
	return added, nil
}
