package picture

import (
	"math"
	"strings"
)

// FormatInteger writes x, rounded down, as the picture says: in digits
// ("#,##0"), words ("w", "W", "Ww"), Roman numerals ("i", "I") or letters
// ("a", "A"). After the picture, ";o" asks for an ordinal.
func FormatInteger(x float64, picture string) (string, error) {
	n, err := parseIntegerPicture(picture)
	if err != nil {
		return "", err
	}
	if err := checkFinite(x); err != nil {
		return "", err
	}
	return formatSigned(n, math.Floor(x))
}

// ParseInteger reads what [FormatInteger] writes, in either case. If the text
// does not fit the picture, ok is false.
func ParseInteger(text, picture string) (x float64, ok bool, err error) {
	n, err := parseIntegerPicture(picture)
	if err != nil {
		return 0, false, err
	}
	text, negative := strings.CutPrefix(text, "-")
	x, rest, ok := n.scan(text)
	if !ok || rest != "" || math.IsInf(x, 0) || negative && text == "" {
		return 0, false, nil
	}
	if negative && x != 0 {
		x = -x
	}
	return x, true, nil
}

// A numbering is a way to write the whole numbers from zero up.
type numbering interface {
	format(n float64) (string, error)
	// scan reads the longest number that text starts with.
	scan(text string) (n float64, rest string, ok bool)
}

func parseIntegerPicture(picture string) (numbering, error) {
	token, modifier := cutLast(picture, ";")
	return parseNumbering(token, strings.HasPrefix(modifier, "o"))
}

func parseNumbering(token string, ordinal bool) (numbering, error) {
	switch token {
	case "a":
		return letters{first: 'a'}, nil
	case "A":
		return letters{first: 'A'}, nil
	case "i":
		return roman{lowerCase}, nil
	case "I":
		return roman{upperCase}, nil
	case "w":
		return words{lowerCase, ordinal}, nil
	case "W":
		return words{upperCase, ordinal}, nil
	case "Ww":
		return words{titleCase, ordinal}, nil
	default:
		return parseDigitPattern(token, ordinal)
	}
}

func formatSigned(n numbering, x float64) (string, error) {
	text, err := n.format(math.Abs(x))
	if err == nil && x < 0 {
		text = "-" + text
	}
	return text, err
}

// letters counts like the columns of a spreadsheet: a to z, then aa, ab and
// so on. Zero is the empty string.
type letters struct{ first byte }

func (l letters) format(n float64) (string, error) {
	if n > 1<<53 {
		return "", errorf(codeOther, "%v is too large to write in letters", n)
	}
	text := ""
	for rest := int64(n); rest > 0; rest = (rest - 1) / 26 {
		text = string(rune(l.first+byte((rest-1)%26))) + text
	}
	return text, nil
}

func (letters) scan(text string) (n float64, rest string, ok bool) {
	word, rest := cutWord(text)
	for _, r := range strings.ToLower(word) {
		n = n*26 + float64(r-'a'+1)
	}
	return n, rest, true
}

// roman writes Roman numerals. Zero is the empty string.
type roman struct{ letterCase letterCase }

// maxRoman bounds the text, which grows by an M for each thousand.
const maxRoman = 1_000_000

var numerals = [...]struct {
	text  string
	value float64
}{
	{"M", 1000}, {"CM", 900}, {"D", 500}, {"CD", 400}, {"C", 100}, {"XC", 90},
	{"L", 50}, {"XL", 40}, {"X", 10}, {"IX", 9}, {"V", 5}, {"IV", 4}, {"I", 1},
}

func (r roman) format(n float64) (string, error) {
	if n > maxRoman {
		return "", errorf(codeOther, "%v is too large to write in Roman numerals", n)
	}
	var b strings.Builder
	for _, numeral := range numerals {
		for ; n >= numeral.value; n -= numeral.value {
			b.WriteString(numeral.text)
		}
	}
	return r.letterCase.apply(b.String()), nil
}

func (roman) scan(text string) (n float64, rest string, ok bool) {
	for _, numeral := range numerals {
		for {
			if text, ok = cutPrefixFold(text, numeral.text); !ok {
				break
			}
			n += numeral.value
		}
	}
	return n, text, true
}
