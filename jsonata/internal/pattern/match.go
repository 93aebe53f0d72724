package pattern

import (
	"strings"
	"unicode/utf8"
)

const (
	unset     = -1      // the start of a group that has not matched
	maxFrames = 1 << 20 // bounds the matcher's memory, at 24 MiB
)

// A matcher walks instructions over a text, and backtracks when one fails.
type matcher struct {
	text      string
	registers []int
	stack     []frame
	fuel      int64 // the ticks of work left
}

// A frame is an entry on the backtracking stack. With an instruction, it is a
// choice not yet tried. Without one, it undoes a change to a register.
type frame struct {
	resume *instruction
	value  int // the position to resume at, or the register's old value
	detail int // the register; or, if not unset, where the shortest match of an opGreedyChars ends
}

func (m *matcher) exhausted() bool { return m.fuel < 0 || len(m.stack) > maxFrames }

func (m *matcher) reset() {
	m.stack = m.stack[:0]
	for i := range m.registers {
		m.registers[i] = unset
	}
	m.fuel -= int64(len(m.registers))
}

// run matches from in at pos, and returns where the match ends. A failed run
// leaves the registers as they were, unless the matcher is exhausted.
func (m *matcher) run(in *instruction, pos int) (end int, ok bool) {
	base := len(m.stack)
	for !m.exhausted() {
		m.fuel--
		if in.op == opAccept {
			return pos, true
		}
		if in, pos, ok = m.step(in, pos); ok {
			continue
		}
		if in, pos, ok = m.backtrack(base); !ok {
			break
		}
	}
	return 0, false
}

// step runs one instruction, and says where to go on if it succeeds.
func (m *matcher) step(in *instruction, pos int) (next *instruction, end int, ok bool) {
	ok = true
	switch in.op {
	case opChar:
		pos, ok = m.char(in, pos)
	case opGreedyChars:
		pos, ok = m.greedyChars(in, pos)
	case opAssert:
		ok = m.holds(in.assertion, pos)
	case opBranch:
		m.push(frame{in.next, pos, unset})
		return in.body, pos, true
	case opOpenGroup:
		m.set(in.register, pos)
	case opCloseGroup:
		opened := m.registers[in.register]
		m.set(2*in.groups.first, min(opened, pos))
		m.set(2*in.groups.first+1, max(opened, pos))
	case opBackReference:
		pos, ok = m.backReference(in, pos)
	case opEnterLoop:
		m.set(in.register+1, 0)
	case opLoop:
		return m.loop(in, pos), pos, true
	case opBeginIteration:
		m.beginIteration(in, pos)
	case opEndIteration:
		ok = m.endIteration(in, pos)
	case opLook:
		_, ok = m.runOnce(in.body, pos)
	case opLookNot:
		_, found := m.runOnce(in.body, pos)
		ok = !found
	case opAtomic:
		pos, ok = m.runOnce(in.body, pos)
	}
	return in.next, pos, ok
}

// backtrack returns to the latest untried choice above base on the stack.
func (m *matcher) backtrack(base int) (next *instruction, pos int, ok bool) {
	if len(m.stack) > maxFrames {
		return nil, 0, false // popping would hide that the matcher is exhausted
	}
	for len(m.stack) > base {
		f := m.stack[len(m.stack)-1]
		m.stack = m.stack[:len(m.stack)-1]
		switch {
		case f.resume == nil:
			m.registers[f.detail] = f.value
		case f.detail == unset:
			return f.resume, f.value, true
		default: // An opGreedyChars gives back one character.
			_, pos = m.read(f.value, !f.resume.backward)
			if pos != f.detail {
				m.push(frame{f.resume, pos, f.detail})
			}
			return f.resume.next, pos, true
		}
	}
	return nil, 0, false
}

// runOnce is like run, but later failures will not return to its choices.
func (m *matcher) runOnce(in *instruction, pos int) (end int, ok bool) {
	base := len(m.stack)
	if end, ok = m.run(in, pos); !ok {
		return 0, false
	}
	m.fuel -= int64(len(m.stack) - base)
	kept := m.stack[:base]
	for _, f := range m.stack[base:] {
		if f.resume == nil {
			kept = append(kept, f)
		}
	}
	m.stack = kept
	return end, true
}

func (m *matcher) push(f frame) {
	m.fuel--
	m.stack = append(m.stack, f)
}

// set changes a register until the matcher backtracks past this point.
func (m *matcher) set(register, value int) {
	if old := m.registers[register]; old != value {
		m.push(frame{nil, old, register})
		m.registers[register] = value
	}
}

// read returns the character after pos, or before it, and the position on its
// other side. At the edge of the text, that is pos itself.
func (m *matcher) read(pos int, backward bool) (r rune, next int) {
	if backward {
		r, size := utf8.DecodeLastRuneInString(m.text[:pos])
		return r, pos - size
	}
	r, size := utf8.DecodeRuneInString(m.text[pos:])
	return r, pos + size
}

func (m *matcher) char(in *instruction, pos int) (end int, ok bool) {
	r, end := m.read(pos, in.backward)
	if r >= utf8.RuneSelf {
		m.fuel -= ticksPerStep // sets are slower beyond ASCII
	}
	return end, end != pos && in.set.contains(r)
}

// greedyChars needs only one frame for all the lengths that it can match.
func (m *matcher) greedyChars(in *instruction, pos int) (end int, ok bool) {
	count, shortest := 0, pos
	for count < in.quantifier.max && m.fuel >= 0 {
		m.fuel--
		next, ok := m.char(in, pos)
		if !ok {
			break
		}
		pos = next
		if count++; count == in.quantifier.min {
			shortest = pos
		}
	}
	if count > in.quantifier.min {
		m.push(frame{in, pos, shortest})
	}
	return pos, count >= in.quantifier.min
}

func (m *matcher) holds(a assertion, pos int) bool {
	switch a {
	case textStart:
		return pos == 0
	case textEnd:
		return pos == len(m.text)
	}
	before, _ := m.read(pos, true)
	after, _ := m.read(pos, false)
	switch a {
	case lineStart:
		return pos == 0 || isLineBreak(before)
	case lineEnd:
		return pos == len(m.text) || isLineBreak(after)
	case wordBoundary:
		return isWord(before) != isWord(after)
	default:
		return isWord(before) == isWord(after)
	}
}

func (m *matcher) group(i int) Group {
	start, end := m.registers[2*i], m.registers[2*i+1]
	if start == unset {
		return Group{}
	}
	return Group{Text: m.text[start:end], Matched: true}
}

// backReference treats a group that has not matched as empty.
func (m *matcher) backReference(in *instruction, pos int) (end int, ok bool) {
	want := m.group(in.groups.first).Text
	m.fuel -= int64(len(want))
	end = pos
	for range want {
		_, end = m.read(end, in.backward)
	}
	got := m.text[min(pos, end):max(pos, end)]
	return end, got == want || in.ignoreCase && strings.EqualFold(got, want)
}

// loop returns the preferred way on, and remembers the other if there is one.
func (m *matcher) loop(in *instruction, pos int) *instruction {
	switch count := m.registers[in.register+1]; {
	case count < in.quantifier.min:
		return in.body
	case count >= in.quantifier.max:
		return in.next
	case in.quantifier.lazy:
		m.push(frame{in.body, pos, unset})
		return in.next
	default:
		m.push(frame{in.next, pos, unset})
		return in.body
	}
}

// beginIteration forgets what the loop's groups matched the last time round.
func (m *matcher) beginIteration(in *instruction, pos int) {
	m.set(in.register, pos)
	for g := in.groups.first; g < in.groups.end; g++ {
		m.fuel--
		m.set(2*g, unset)
	}
}

// endIteration refuses an optional iteration that read nothing, since it
// could repeat for ever.
func (m *matcher) endIteration(in *instruction, pos int) bool {
	began, count := m.registers[in.register], m.registers[in.register+1]
	if count >= in.quantifier.min && pos == began {
		return false
	}
	if count < in.quantifier.min || in.quantifier.max != unbounded {
		m.set(in.register+1, count+1) // otherwise the count no longer matters
	}
	return true
}
