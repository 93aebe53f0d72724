package graph_test

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/internal/display"
	"github.com/sfnx/sfnx/value"
	"github.com/sfnx/sfnx/workflow/graph"
)

// chain draws Pass states of the given names, one after another.
func chain(names ...string) *graph.Chart {
	states := make([]value.Member, len(names))
	for i, name := range names {
		state := value.Object().With("Type", value.String("Pass"))
		if states[i] = (value.Member{Key: name, Value: state.With("End", value.Bool(true))}); i+1 < len(names) {
			states[i].Value = state.With("Next", value.String(names[i+1]))
		}
	}
	return graph.Draw(graph.Of(value.Object().With("StartAt", value.String(names[0])).With("States", value.Object(states...))))
}

func numbered(prefix string, count int) (names []string) {
	for i := range count {
		names = append(names, prefix+strconv.Itoa(i))
	}
	return names
}

func TestAChartPastMermaidsLimitsSaysSo(t *testing.T) {
	require.NoError(t, chain(numbered("s", 499)...).CheckLimits())
	require.ErrorContains(t, chain(numbered("s", 500)...).CheckLimits(), "501 edges")
	require.ErrorContains(t, chain(numbered(strings.Repeat("<", 70), 200)...).CheckLimits(), "maxTextSize")
}

func FuzzANameStaysText(f *testing.F) {
	for _, name := range []string{"end", "a\nb", `"]`, "```", "#35;", "%%{init}%%", "<b>", "$$$", "😀"} {
		f.Add(name)
	}
	node := regexp.MustCompile("(?m)^  n2\\(\"<b>((?:[^\"<>#&;:%`\\\\\n]|#\\d+;)+)</b><br>Pass\"\\)$")
	entity := regexp.MustCompile(`#\d+;`)
	f.Fuzz(func(t *testing.T, name string) {
		if name = strings.ToValidUTF8(name, ""); name == "" || len(name) > 1000 {
			t.Skip()
		}
		chart := chain(name)
		match := node.FindStringSubmatch(chart.String())
		require.NotNil(t, match, chart.String())
		shown := entity.ReplaceAllStringFunc(match[1], func(e string) string {
			code, _ := strconv.ParseInt(strings.Trim(e, "#;"), 10, 32)
			return string(rune(code))
		})
		visible := strings.NewReplacer("\u2060", "")
		assert.Equal(t, visible.Replace(display.Safe(name)), visible.Replace(shown))
		assert.True(t, graph.IsDrawn(chart.Markdown()))
	})
}
