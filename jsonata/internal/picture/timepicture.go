package picture

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A component is the letter that names a part of a date or time.
type component rune

const (
	literal     component = 0 // not a component, but text between markers
	year        component = 'Y'
	month       component = 'M'
	day         component = 'D'
	dayOfYear   component = 'd'
	weekday     component = 'F'
	weekOfYear  component = 'W'
	weekOfMonth component = 'w'
	weekYear    component = 'X' // the year that the week belongs to
	weekMonth   component = 'x' // the month that the week belongs to
	hour        component = 'H'
	hourOfHalf  component = 'h' // from 1 to 12
	halfOfDay   component = 'P' // am or pm
	minute      component = 'm'
	second      component = 's'
	millisecond component = 'f'
	zoneOffset  component = 'Z'
	gmtOffset   component = 'z'
	calendar    component = 'C'
	era         component = 'E'
)

// standardToken returns how c is shown if a marker does not say, or "" if
// there is no such component.
func (c component) standardToken() string {
	switch c {
	case year, month, day, dayOfYear, weekOfYear, weekOfMonth, weekYear, weekMonth, hour, hourOfHalf, millisecond:
		return "1"
	case minute, second:
		return "01"
	case weekday, halfOfDay, calendar, era:
		return "n"
	case zoneOffset, gmtOffset:
		return "01:01"
	default:
		return ""
	}
}

// names returns what the values of c are called, from the value 1 up.
func (c component) names() []string {
	switch c {
	case month, weekMonth:
		return []string{
			"January", "February", "March", "April", "May", "June",
			"July", "August", "September", "October", "November", "December",
		}
	case weekday:
		return []string{"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"}
	case halfOfDay:
		return []string{"am", "pm"}
	case calendar, era:
		return []string{"ISO"}
	default:
		return nil
	}
}

func (c component) isDate() bool { return c == year || c == month || c == day }
func (c component) isZone() bool { return c == zoneOffset || c == gmtOffset }

// A part is a run of literal text, or a marker such as [D01] or [MNn,3-3].
type part struct {
	component  component
	text       string     // of a literal
	numbering  numbering  // nil if the component is shown by name
	letterCase letterCase // of a name
	maxWidth   int        // noLimit if the marker gives none
	zulu       bool       // the offset of UTC is written Z
}

const (
	noLimit = math.MaxInt
	widest  = 100 // the largest width that a marker may ask for
)

func parseTimePicture(picture string) ([]part, error) {
	if err := checkBrackets(picture); err != nil {
		return nil, err
	}
	var parts []part
	for picture != "" {
		var text, marker string
		if text, picture = cutLiteral(picture); text != "" {
			parts = append(parts, part{text: text})
			continue
		}
		marker, picture, _ = strings.Cut(picture[1:], "]")
		p, err := parseMarker(strings.Join(strings.Fields(marker), ""))
		if err != nil {
			return nil, err
		}
		parts = append(parts, p)
	}
	return parts, nil
}

// checkBrackets finds a marker that is not closed. JSONata reports that before
// any mistake inside an earlier marker.
func checkBrackets(picture string) error {
	tail := picture[strings.LastIndexByte(picture, ']')+1:]
	if _, marker := cutLiteral(tail); marker != "" {
		return errorf("D3135", "the marker %q has no closing ]", marker)
	}
	return nil
}

// cutLiteral returns the text before the next marker, in which a doubled
// bracket stands for one.
func cutLiteral(picture string) (text, rest string) {
	var b strings.Builder
	for picture != "" {
		c := picture[0]
		if (c == '[' || c == ']') && len(picture) > 1 && picture[1] == c {
			picture = picture[1:]
		} else if c == '[' {
			break
		}
		b.WriteByte(c)
		picture = picture[1:]
	}
	return b.String(), picture
}

// parseMarker reads the inside of a marker: a component, then optionally a
// token, a modifier letter, and a comma with widths.
func parseMarker(marker string) (part, error) {
	letter, size := utf8.DecodeRuneInString(marker)
	p := part{component: component(letter)}
	standard := p.component.standardToken()
	if standard == "" {
		return p, errorf("D3132", "the marker [%s] names no part of a date or time", marker)
	}
	token, widths := cutLast(marker[size:], ",")
	minWidth, maxWidth := parseWidths(widths)
	if minWidth > widest || maxWidth > widest && maxWidth != noLimit {
		return p, errorf(codeOther, "the marker [%s] asks for a width above %d", marker, widest)
	}
	token, modifier := cutModifier(cmp.Or(token, standard))
	p.maxWidth, p.zulu = maxWidth, modifier == 't'
	if err := p.setToken(token, modifier == 'o'); err != nil {
		return p, err
	}
	if digits, ok := p.numbering.(digitPattern); ok && !p.component.isZone() {
		p.setWidths(digits, minWidth)
	}
	return p, nil
}

// parseWidths reads "min" or "min-max". A width that is no number, such as *,
// sets no bound.
func parseWidths(widths string) (minWidth, maxWidth int) {
	first, last, _ := strings.Cut(widths, "-")
	return parseWidth(first), cmp.Or(parseWidth(last), noLimit)
}

func parseWidth(text string) int {
	digits, _ := cutDigits(text)
	n, _ := strconv.ParseInt(digits, 10, 16) // 0 if there are no digits, and clipped if too many
	return int(n)
}

// cutModifier cuts off the letter that asks for an ordinal (o), a cardinal
// (c), or alphabetic (a) or traditional (t) numbering.
func cutModifier(presentation string) (token string, modifier byte) {
	last := len(presentation) - 1
	if last > 0 && strings.IndexByte("atco", presentation[last]) >= 0 {
		return presentation[:last], presentation[last]
	}
	return presentation, 0
}

// setToken decides between a name and a numbering.
func (p *part) setToken(token string, ordinal bool) (err error) {
	switch c := p.component; {
	case c.isZone():
		p.numbering, err = parseZonePattern(token)
	case c == calendar || c == era: // always ISO
		p.maxWidth = noLimit
	case c == halfOfDay: // always two letters, and in lower case unless N asks otherwise
		p.maxWidth = noLimit
		if token == "N" {
			p.letterCase = upperCase
		}
	case token != "N" && token != "n" && token != "Nn":
		p.numbering, err = parseNumbering(token, ordinal)
	case c.names() == nil:
		err = errorf("D3133", "the component %c has no names; months and weekdays do", c)
	case token == "N":
		p.letterCase = upperCase
	case token == "n":
		p.letterCase = lowerCase
	}
	return err
}

// setWidths fits digits to the marker's widths. As in JSONata, a year, month or
// day is padded to its maximum width. Only a year is ever cut short: to that
// width, or else to its digits if it has several, as in [Y01].
func (p *part) setWidths(digits digitPattern, minWidth int) {
	digits.mandatory = max(digits.mandatory, minWidth)
	switch width := digits.mandatory + digits.optional; {
	case p.component.isDate() && p.maxWidth != noLimit:
		digits.mandatory = p.maxWidth
	case p.component == year && width > 1:
		p.maxWidth = width
	}
	p.numbering = digits
}

// shorten cuts a name to the marker's maximum width.
func (p part) shorten(name string) string { return name[:min(len(name), p.maxWidth)] }
