package main

import (
	"fmt"
	"io"

	"github.com/sfnx/sfnx/repl"
	"github.com/sfnx/sfnx/value"
)

func completionSection() section {
	const size = 256 << 10
	var members []value.Member
	for i := range size / len(`"key00000":0,`) {
		members = append(members, value.Member{Key: fmt.Sprintf("key%05d", i), Value: value.Int(0)})
	}
	items := make([]value.Value, size/len(`{"sku":"pen","qty":1},`))
	for i := range items {
		items[i] = value.Object().With("sku", value.String("pen")).With("qty", value.Int(1))
	}
	list := value.Object().With("items", value.Array(items...))
	return section{
		name:  "product",
		races: []race{completionRace("$.", value.Object(members...)), completionRace("$.items[*].", list), completionRace("$..", list)},
		tables: []table{{
			title:   "REPL completion",
			note:    text("`Session.Complete` on one wide object, and on a long array of small ones."),
			columns: []column{sfnxColumn()},
		}},
	}
}

func completionRace(line string, input value.Value) race {
	session := repl.New(repl.Options{Out: io.Discard, Err: io.Discard, Input: &input})
	complete := func() error {
		if _, candidates := session.Complete(line, len(line)); len(candidates) < 2 {
			return fmt.Errorf("%s has %d completions", line, len(candidates))
		}
		return nil
	}
	return race{"`" + line + "`", "256 KB", func() ([]contender, error) {
		return []contender{{name: sfnx, run: complete, check: complete}}, nil
	}}
}
