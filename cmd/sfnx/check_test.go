package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/workflow/source"
)

const smallMachine = "StartAt: A\nStates: {A: {Type: Succeed}}\n"

// writeFile makes a file in a folder, and returns its path.
func writeFile(t *testing.T, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestAHugeFileFailsAFolderOnlyIfItMayHoldAMachine(t *testing.T) {
	// Past twice the limit a file is searched in pieces, and no longer read whole.
	for _, size := range []int{source.LargestFile, 2 * source.LargestFile} {
		folder, padding := t.TempDir(), "# "+strings.Repeat("x", size)+"\n"
		writeFile(t, folder, "small.yaml", smallMachine)
		writeFile(t, folder, "huge.yaml", padding+"name: app\n")
		stdout, _, status := run(t, strings.NewReader(""), "check", folder)
		assert.Zero(t, status, stdout)

		writeFile(t, folder, "huge.yaml", padding+smallMachine)
		stdout, _, status = run(t, strings.NewReader(""), "check", folder)
		assert.Equal(t, 1, status)
		assert.Regexp(t, `huge\.yaml.*: unchecked: .*\[limit\]`, stdout)
	}
}

func TestWhatFailsAFolderBesideAGoodMachine(t *testing.T) {
	const (
		state  = `{"A":{"Type":"Pass","End":true}}`
		broken = `{"StartAt":"A","States":{`
	)
	widen := func(padding string) string { return strings.Join(strings.Split(smallMachine, ""), padding) + padding }
	for _, c := range []struct{ name, text, kind string }{
		{"m.yaml", "StartAt: A\nStates:\nA:\n  Type: Pass\n  End: true\n", "refused"},
		{"m.json", `{"StartAt":"A","State":` + state + `}`, "refused"},
		{"m.json", `{"StartAt":"A","states":` + state + `}`, "refused"},
		{"m.json", `{"StartAt":"A","States":[]}`, "refused"},
		{"m.json", `{"StartAt":"A"}`, "refused"},
		{"m.json", `{"States":{"A":{"Type":"Pass","End":true}`, "refused"},
		{"m.json", `{"Comment":"x","StartAt":"A",`, "refused"},
		{"definition", broken, "refused"},
		{"m.json5", broken, "refused"},
		{"m.json.in", broken, "refused"},
		{"m.asl.json.tftpl", "", "refused"},
		{"m.def", smallMachine + "#" + strings.Repeat("x", source.LargestFile), "unchecked"},
		{"m.def", smallMachine + "#" + strings.Repeat("x", 2*source.LargestFile), "unchecked"},
		{"m.yaml", widen("\x00"), "unchecked"},
		{"m.yaml", "\xff\xfe\x00\x00" + widen("\x00\x00\x00"), "unchecked"},
		{"m.yaml.erb", "StartAt: '<%= first %>'\nStates: " + state, "unchecked"},

		{"shift.json", `{"StartAt":"09:00","EndAt":"17:00"}`, ""},
		{"shift.jsonc", "// a shift\n" + `{"StartAt":"09:00"}`, ""},
		{"reader.yaml", "StartAt: beginning\nTopic: orders\n", ""},
		{"regions.json", `{"States":["CA",`, ""},
		{"notes.txt", "StartAt: names one of the States: see below\n", ""},
		{"README.md", "# Flow\n\n```json\n" + broken + "\n```\n", ""},
		{"good.asl.txtar", "-- machine --\n" + smallMachine, ""},
	} {
		folder := t.TempDir()
		writeFile(t, folder, "good.asl.yaml", smallMachine)
		writeFile(t, folder, c.name, c.text)
		stdout, _, status := run(t, strings.NewReader(""), "check", folder)
		if c.kind == "" {
			assert.Zero(t, status, stdout)
		} else {
			assert.Regexp(t, regexp.QuoteMeta(c.name)+`:\d+:\d+: `+c.kind, stdout, "%.60q", c.text)
		}
	}
}

func TestRunAndCheckBlameTheSameColumn(t *testing.T) {
	const before = "StartAt: Set\nStates:\n  Set: {Type: Pass, Result: {n: 3, box: {id: x}}, Next: Slip}\n  Slip: "
	place := regexp.MustCompile(`m\.yaml:4:(\d+): `)
	for _, state := range []string{
		`{Type: Succeed, InputPath: $.box.name}`,
		`{Type: Pass, Parameters: {a.$: "States.Format('{}', $.box.name)"}, End: true}`,
		`{Type: Pass, Parameters: {a.$: "States.ArrayLength($.n)"}, End: true}`,
		`{Type: Pass, Parameters: {a.$: "States.Hash($.box.id, 'SHA256')"}, End: true}`,
		`{Type: Pass, Parameters: {a.$: "States.Nope($.n)"}, End: true}`,
		`{Type: Pass, Parameters: {a.$: $$.Execution.Nmae}, End: true}`,
		`{Type: Pass, ResultPath: $.box.id.more, End: true}`,
		`{Type: Pass, Next: Gone}`,
		`{Type: Wait, SecondsPath: $.box, End: true}`,
		`{Type: Map, ItemsPath: $.n, End: true, ItemProcessor: {StartAt: I, States: {I: {Type: Succeed}}}}`,
		"{Type: Choice, Choices: [{Variable: $.n, NumericEquals: 4, Next: Done}]}\n  Done: {Type: Succeed}",
		"{Type: Choice, Choices: [{Variable: $$.State.RetryCount, NumericEquals: 0, Next: Done}]}\n  Done: {Type: Succeed}",
		"{Type: Choice, Choices: [{Variable: $.box.id, StringLessThanPath: $.n, Next: Done}]}\n  Done: {Type: Succeed}",
	} {
		file := writeFile(t, t.TempDir(), "m.yaml", before+state+"\n")
		found, _, _ := run(t, strings.NewReader(""), "check", file)
		_, failed, _ := run(t, strings.NewReader(""), "run", file)
		if assert.Regexp(t, place, found, state) {
			assert.Equal(t, place.FindString(found), place.FindString(failed), "%s\n%s", found, failed)
		}
	}
}
