package conformance

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/workflow/load"
	"github.com/sfnx/sfnx/workflow/source"
)

// A setOption is a line "set: NAME=VALUE".
type setOption struct {
	line        int
	definitions map[*source.Definition]bool // of the cases under it
	stray       func() error                // not nil if none of them has the placeholder
}

func newSetOption(line int, name string) *setOption {
	o := &setOption{line: line, definitions: map[*source.Definition]bool{}}
	o.stray = sync.OnceValue(func() error {
		var names []string
		for d := range o.definitions {
			names = append(names, d.Names...)
		}
		slices.Sort(names)
		return source.CheckSet(map[string]string{name: ""}, slices.Compact(names))
	})
	return o
}

// option reads a line of a comment, which may be an option.
func (g *group) option(number int, line string) (err error) {
	key, text, ok := strings.Cut(strings.TrimSpace(line), ":")
	if !ok {
		return nil
	}
	text = strings.TrimSpace(text)
	onOrOff := func(flag *bool) {
		*flag = text == "on"
		if text != "on" && text != "off" {
			err = fmt.Errorf("%s must be on or off, but is %s", key, wording.Quote(text))
		}
	}
	switch key {
	case "source":
		g.Source = text
		return nil
	case "extensions":
		onOrOff(&g.Extensions)
	case "express":
		onOrOff(&g.Express)
	case "seed":
		if g.Seed, err = strconv.ParseInt(text, 10, 64); err != nil {
			err = fmt.Errorf("seed must be an integer, but is %s", wording.Quote(text))
		}
	case "state-name":
		g.State = text
	case "machine-name":
		g.machine = text
	case "mock-case":
		g.MockCase = text
	case "set":
		name, given, ok := load.Set(text)
		g.set[name] = given
		g.sets = append(g.sets, newSetOption(number, name))
		if !ok {
			err = fmt.Errorf("set must be NAME=VALUE, but is %s", wording.Quote(text))
		}
	default:
		_, notNumber := strconv.Atoi(text)
		if hint := wording.Hint(key, []string{"extensions", "express", "seed"}); hint != "" && (text == "on" || text == "off" || notNumber == nil) {
			return fmt.Errorf("there is no option %s; %s", wording.Quote(key), hint)
		}
		return nil
	}
	g.misencoded = cmp.Or(g.misencoded, notUTF8(number, line))
	return err
}

// loadOptions returns the options that say how a golden file supplies what is missing.
func loadOptions() *load.Options {
	return &load.Options{Advice: load.Advice{
		Machine: "pick one with the option machine-name",
		Case:    "pick one with the option mock-case",
		Set:     "add the option set: %s=VALUE",
	}}
}
