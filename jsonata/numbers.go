package jsonata

import (
	"errors"
	"math"
	"math/big"
	"strconv"

	"github.com/sfnx/sfnx/internal/java"
	"github.com/sfnx/sfnx/internal/lazy"
	"github.com/sfnx/sfnx/jsonata/internal/picture"
	"github.com/sfnx/sfnx/value"
)

func numberFuncs() []Func {
	return []Func{{
		Name: "$number", Params: "value", Signature: "<(nsb)-:n>",
		Doc:     "Reads a number from a string, also with 0x, 0o or 0b. True is 1, and false 0.",
		Example: Example{`$number('007') + $number('0x10')`, `23`},
		run:     toNumber,
	}, {
		Name: "$abs", Params: "number", Signature: "<n-:n>", Doc: "Returns the number without its sign.",
		Example: Example{`$abs(-2)`, `2`}, run: ofNumber(math.Abs),
	}, {
		Name: "$floor", Params: "number", Signature: "<n-:n>", Doc: "Rounds down.",
		Example: Example{`$floor(-2.5)`, `-3`}, run: ofNumber(math.Floor),
	}, {
		Name: "$ceil", Params: "number", Signature: "<n-:n>", Doc: "Rounds up.",
		Example: Example{`$ceil(2.1)`, `3`}, run: ofNumber(math.Ceil),
	}, {
		Name: "$round", Params: "number, places", Signature: "<n-n?:n>",
		Doc:     "Rounds the number as it is written, with a half going to the even digit.",
		Example: Example{`[$round(2.5), $round(2.675, 2)]`, `[2,2.68]`},
		run: func(c call) datum {
			c.spend(stepsPerFormat / 4)
			return number(picture.Round(c.args[0].number(), c.intOr(1, 0)))
		},
	}, {
		Name: "$power", Params: "base, exponent", Signature: "<n-n:n>", Doc: "Raises a number to a power.",
		Example: Example{`$power(2, 10)`, `1024`},
		run: func(c call) datum {
			if n := math.Pow(c.args[0].number(), c.args[1].number()); isFinite(n) && !c.args[1].isNothing() {
				return number(n)
			}
			return c.fail(c.site.Span, "D3061", "this power is not a number that JSON can hold")
		},
	}, {
		Name: "$sqrt", Params: "number", Signature: "<n-:n>", Doc: "Returns the square root.",
		Example: Example{`$sqrt(16)`, `4`},
		run: func(c call) datum {
			if c.args[0].number() < 0 {
				return c.failArg(0, "D3060", "a negative number has no square root")
			}
			return number(math.Sqrt(c.args[0].number()))
		},
	}, {
		Name: "$random", Params: "seed", Signature: "<n?:n>", Varies: true, needs: takesNothing,
		Doc:     "Returns a number from 0 up to 1. With a seed, which only AWS has, it is always the same.",
		Example: Example{`$random(42)`, `0.7275636800328681`},
		run: func(c call) datum {
			if seed := c.args[0]; !seed.isNothing() {
				n, exact := seed.json.Int64()
				if !exact {
					n = java.Long(seed.number())
				}
				return number(java.NextDouble(n))
			}
			return number(c.random().Float64())
		},
	}, {
		Name: "$sum", Params: "numbers", Signature: "<a<n>:n>", Doc: "Adds up an array.",
		Example: Example{`$sum([1, 2, 3])`, `6`},
		run:     func(c call) datum { return number(c.sum(c.args[0])) },
	}, {
		Name: "$average", Params: "numbers", Signature: "<a<n>:n>", Doc: "Returns the mean, or nothing for an empty array.",
		Example: Example{`$average([1, 2])`, `1.5`},
		run: func(c call) datum {
			if n := c.args[0].len(); n > 0 {
				return number(c.sum(c.args[0]) / float64(n))
			}
			return datum{}
		},
	}, {
		Name: "$max", Params: "numbers", Signature: "<a<n>:n>", Doc: "Returns the largest, or nothing for an empty array.",
		Example: Example{`$max([1, 3, 2])`, `3`}, run: extreme(1),
	}, {
		Name: "$min", Params: "numbers", Signature: "<a<n>:n>", Doc: "Returns the smallest, or nothing for an empty array.",
		Example: Example{`$min([1, 3, 2])`, `1`}, run: extreme(-1),
	}, {
		Name: "$formatNumber", Params: "number, picture, options", Signature: "<n-so?:s>",
		Doc:     "Writes a number by a picture, as XPath's format-number does.",
		Example: Example{`$formatNumber(1234.5, '#,##0.00')`, `"1,234.50"`},
		run: func(c call) datum {
			options := map[string]string{}
			for name, option := range c.args[2].members() {
				options[name] = option.text()
			}
			return c.formatted(picture.FormatNumber(c.args[0].number(), c.textOr(1, ""), options))
		},
	}, {
		Name: "$formatBase", Params: "number, base", Signature: "<n-n?:s>",
		Doc:     "Writes the rounded number in a base from 2 to 36.",
		Example: Example{`$formatBase(255, 16)`, `"ff"`},
		run: func(c call) datum {
			n, base := math.RoundToEven(c.args[0].number()), 10.0
			if !c.args[1].isNothing() {
				base = math.RoundToEven(c.args[1].number())
			}
			if !(2 <= base && base <= 36) {
				return c.failArg(1, "D3100", "the base must be from 2 to 36")
			} else if !isFinite(n) {
				return c.text(numberText(c.args[0]))
			}
			whole, _ := big.NewFloat(n).Int(nil)
			return c.formatted(whole.Text(int(base)), nil)
		},
	}, {
		Name: "$formatInteger", Params: "number, picture", Signature: "<n-s:s>",
		Doc:     "Writes an integer in digits, words, letters or Roman numerals, as XPath's format-integer does.",
		Example: Example{`$formatInteger(21, 'Ww;o')`, `"Twenty-First"`},
		run:     func(c call) datum { return c.formatted(picture.FormatInteger(c.args[0].number(), c.textOr(1, ""))) },
	}, {
		Name: "$parseInteger", Params: "text, picture", Signature: "<s-s:n>",
		Doc:     "Reads what $formatInteger writes.",
		Example: Example{`$parseInteger('XIV', 'I')`, `14`},
		run:     func(c call) datum { return c.parsed(picture.ParseInteger(c.args[0].text(), c.textOr(1, ""))) },
	}}
}

func ofNumber(f func(float64) float64) func(call) datum {
	return func(c call) datum { return number(f(c.args[0].number())) }
}

func (c call) sum(numbers datum) (sum float64) {
	for _, n := range numbers.items() {
		sum += n.number()
	}
	c.spend(numbers.len() / 4)
	return sum
}

// extreme returns the function that picks the number which is in this order to all others.
func extreme(order int) func(call) datum {
	return func(c call) (best datum) {
		for i, n := range c.args[0].items() {
			if i == 0 || c.compare(n, best) == order {
				best = n
			}
		}
		c.spend(c.args[0].len() / 2)
		return best
	}
}

var numeral = lazy.Regexp(`^(?:-?\d+(?:\.\d+)?(?:[Ee][-+]?\d+)?|(0[xX][[:xdigit:]]+|0[oO][0-7]+|0[bB][01]+))$`)

func toNumber(c call) datum {
	d := c.args[0]
	switch {
	case d.typ == numberType:
		return d
	case d.typ == booleanType && d.json.Bool():
		return number(1)
	case d.typ == booleanType:
		return number(0)
	}
	text := d.text()
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && text[0] != '+' {
		return literal(value.Int(n))
	}
	c.spend(len(text))
	if parts := numeral().FindStringSubmatch(text); parts != nil && parts[1] == "" {
		if n, err := strconv.ParseFloat(text, 64); err == nil {
			return number(n)
		}
	} else if n, err := strconv.ParseUint(text, 0, 64); parts != nil && err == nil {
		return number(float64(n))
	}
	return c.failArg(0, "D3030", "no number can be read from "+d.describe())
}

const stepsPerFormat = 40

// formatted returns the text that a picture gave.
func (c call) formatted(text string, err error) datum {
	c.afterPicture(len(text), err)
	return c.text(text)
}

// parsed returns the number that a picture read, or nothing if the text did not fit.
func (c call) parsed(n float64, ok bool, err error) datum {
	c.afterPicture(c.args[0].json.Size(), err)
	if !ok {
		return datum{}
	}
	return number(n)
}

func (c call) afterPicture(bytes int, err error) {
	c.spend(stepsPerFormat + bytes + 8*c.arg(1).json.Size())
	if mistake, ok := errors.AsType[*picture.Error](err); ok {
		c.fail(c.site.Span, errorCode(mistake.Code), mistake.Message)
	}
}
