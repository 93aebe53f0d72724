package picture

import (
	"math"
	"strings"
)

// words writes numbers in British English: "one thousand, two hundred and
// thirty-four". Past the trillions, names pile up: "one thousand trillion".
type words struct {
	letterCase letterCase
	ordinal    bool
}

// maxWords is the first number that is too large to write in words.
const maxWords = 1e100

var (
	units = [...]string{
		"Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten",
		"Eleven", "Twelve", "Thirteen", "Fourteen", "Fifteen", "Sixteen", "Seventeen", "Eighteen", "Nineteen",
	}
	tens   = [...]string{2: "Twenty", "Thirty", "Forty", "Fifty", "Sixty", "Seventy", "Eighty", "Ninety"}
	scales = [...]struct {
		name  string
		zeros int
	}{{"Trillion", 12}, {"Billion", 9}, {"Million", 6}, {"Thousand", 3}, {"Hundred", 2}}

	irregularOrdinals = [...]struct{ cardinal, ordinal string }{
		{"One", "First"}, {"Two", "Second"}, {"Three", "Third"}, {"Five", "Fifth"},
		{"Eight", "Eighth"}, {"Nine", "Ninth"}, {"Twelve", "Twelfth"}, {"ty", "tieth"},
	}

	// wordValues gives the value of each cardinal and ordinal word in lower case.
	wordValues = listWordValues()
)

func (w words) format(n float64) (string, error) {
	if n >= maxWords {
		return "", errorf(codeOther, "%v is too large to write in words", n)
	}
	text := spell(wholeDigits(n))
	if w.ordinal {
		text = toOrdinal(text)
	}
	return w.letterCase.apply(text), nil
}

// spell returns the words for digits that have no leading zero.
func spell(digits string) string {
	for _, scale := range scales {
		cut := len(digits) - scale.zeros
		if cut <= 0 {
			continue
		}
		text := spell(digits[:cut]) + " " + scale.name
		switch rest := strings.TrimLeft(digits[cut:], "0"); len(rest) {
		case 0:
			return text
		case 1, 2:
			return text + " and " + spell(rest)
		default:
			return text + ", " + spell(rest)
		}
	}
	return spellBelowHundred(toInt(digits))
}

func spellBelowHundred(n int) string {
	switch {
	case n < len(units):
		return units[n]
	case n%10 == 0:
		return tens[n/10]
	default:
		return tens[n/10] + "-" + units[n%10]
	}
}

// toOrdinal changes the last word of a number in title case.
func toOrdinal(cardinal string) string {
	for _, ending := range irregularOrdinals {
		if stem, ok := strings.CutSuffix(cardinal, ending.cardinal); ok {
			return stem + ending.ordinal
		}
	}
	return cardinal + "th"
}

func listWordValues() map[string]float64 {
	values := map[string]float64{}
	add := func(word string, value float64) {
		values[strings.ToLower(word)] = value
		values[strings.ToLower(toOrdinal(word))] = value
	}
	for n, word := range units {
		add(word, float64(n))
	}
	for n := 2; n < len(tens); n++ {
		add(tens[n], float64(10*n))
	}
	for _, scale := range scales {
		add(scale.name, math.Pow10(scale.zeros))
	}
	return values
}

// scan accepts cardinals and ordinals alike.
func (words) scan(text string) (n float64, rest string, ok bool) {
	var sum terms
	rest = text
	for {
		word, after := cutWord(text)
		word = strings.ToLower(word)
		value, known := wordValues[word]
		if !known || !sum.add(value) {
			return sum.total(), rest, len(sum) > 0
		}
		if strings.HasSuffix(word, "th") || value < 1000 && strings.HasPrefix(after, ",") {
			return sum.total(), after, true // "twentieth two" and "twenty, two" are two numbers each
		}
		rest, text = after, skipJoiner(after)
	}
}

// skipJoiner skips what may stand between two words of a number.
func skipJoiner(text string) string {
	for _, joiner := range [...]string{" and ", ", ", " ", "-"} {
		if rest, ok := cutPrefixFold(text, joiner); ok {
			return rest
		}
	}
	return text
}

// terms are the parts of a number read so far: "two thousand and forty-one"
// is 2000, 40 and 1.
type terms []float64

// add takes the value of the next word, and reports whether that word can
// belong to the same number.
func (t *terms) add(value float64) bool {
	if value >= 100 {
		return t.scale(value)
	}
	if len(*t) > 0 {
		last := (*t)[len(*t)-1]
		if last < 20 || last < 100 && value > 9 {
			return false
		}
	}
	*t = append(*t, value)
	return true
}

// scale multiplies the latest terms that are less than factor. Trillion, the
// largest name, multiplies them all.
func (t *terms) scale(factor float64) bool {
	i := len(*t)
	for i > 0 && ((*t)[i-1] < factor || factor == 1e12) {
		i--
	}
	if i == len(*t) {
		return false
	}
	*t = append((*t)[:i], (*t)[i:].total()*factor)
	return true
}

func (t terms) total() (sum float64) {
	for _, term := range t {
		sum += term
	}
	return sum
}
