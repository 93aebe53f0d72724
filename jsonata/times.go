package jsonata

import (
	"strings"
	"time"

	"github.com/sfnx/sfnx/internal/java"
	"github.com/sfnx/sfnx/jsonata/internal/picture"
)

func timeFuncs() []Func {
	return []Func{{
		Name: "$now", Params: "picture, zone", Signature: "<s?s?:s>", Varies: true, needs: takesNothing,
		Doc:     "Returns the time, as $fromMillis writes it. It does not change within one expression.",
		Example: Example{`$now() = $fromMillis($millis())`, `true`},
		run: func(c call) datum {
			return c.formatted(picture.FormatTime(c.now().UnixMilli(), c.textOr(0, ""), c.textOr(1, "")))
		},
	}, {
		Name: "$millis", Signature: "<:n>", Varies: true, needs: takesNothing,
		Doc:     "Returns the time in milliseconds since 1970.",
		Example: Example{`$millis() = $toMillis($now())`, `true`},
		run:     func(c call) datum { return number(c.now().UnixMilli()) },
	}, {
		Name: "$fromMillis", Params: "millis, picture, zone", Signature: "<n-s?s?:s>",
		Doc:     "Writes a time in ISO 8601, or by a picture as XPath's format-dateTime does. A zone looks like -0500.",
		Example: Example{`$fromMillis(86400000, '[D1o] [MNn] [Y]')`, `"2nd January 1970"`},
		run: func(c call) datum {
			return c.formatted(picture.FormatTime(java.Long(c.args[0].number()), c.textOr(1, ""), c.textOr(2, "")))
		},
	}, {
		Name: "$toMillis", Params: "text, picture", Signature: "<s-s?:n>",
		Doc:     "Reads a time in ISO 8601, or by a picture. One without a zone is in UTC.",
		Example: Example{`$toMillis('1970-01-02')`, `86400000`},
		run: func(c call) datum {
			layout := c.textOr(1, "")
			var now time.Time
			if layout != "" && !strings.Contains(layout, "[Y") { // today fills in what comes before the picture's first field
				now = c.now()
			}
			millis, ok, err := picture.ParseTime(c.args[0].text(), layout, now)
			return c.parsed(float64(millis), ok, err)
		},
	}}
}
