package pattern

import "slices"

// An instruction is one node of the graph that the matcher walks.
type instruction struct {
	op   opcode
	next *instruction // where to go on success
	body *instruction // the first choice of opBranch, or what a loop or look-around holds

	set        *charSet
	quantifier quantifier
	assertion  assertion
	groups     groupRange // the groups that the instruction sets, clears or reads
	register   int        // holds where a group or an iteration began; the next one counts iterations
	backward   bool       // inside a look-behind, the text is read from right to left
	ignoreCase bool
}

type opcode uint8

const (
	opAccept        opcode = iota // succeed
	opChar                        // read one character of set
	opGreedyChars                 // read as many characters of set as quantifier allows
	opAssert                      // check assertion
	opBranch                      // try body, and then next
	opOpenGroup                   // note where a group begins
	opCloseGroup                  // record what a group matched
	opBackReference               // read what a group matched
	opEnterLoop                   // set a loop's count to zero
	opLoop                        // choose between another iteration and next
	opBeginIteration
	opEndIteration
	opLook    // require that body matches here
	opLookNot // require that body does not match here
	opAtomic  // read the first match of body, and try no other
)

// A groupRange is the capturing groups from first up to, but without, end.
// The first group of a pattern is 0.
type groupRange struct{ first, end int }

// A quantifier says how often to repeat. A lazy one prefers fewer times.
type quantifier struct {
	min, max int
	lazy     bool
}

type compiler struct {
	registers int // how many are in use; group g starts at register 2g and ends at 2g+1
	backward  bool
}

func (c *compiler) reserve(registers int) (first int) {
	c.registers += registers
	return c.registers - registers
}

// A node is a part of a parsed pattern.
type node interface {
	// compile returns instructions that match the node and go on to next.
	compile(c *compiler, next *instruction) *instruction
}

func (s *charSet) compile(c *compiler, next *instruction) *instruction {
	return &instruction{op: opChar, set: s, backward: c.backward, next: next}
}

// An assertion is a condition on a position.
type assertion uint8

const (
	textStart assertion = iota
	textEnd
	lineStart
	lineEnd
	wordBoundary
	noWordBoundary
)

func (a assertion) compile(_ *compiler, next *instruction) *instruction {
	return &instruction{op: opAssert, assertion: a, next: next}
}

type sequence []node

func (s sequence) compile(c *compiler, next *instruction) *instruction {
	lastToFirst := slices.Backward(s)
	if c.backward {
		lastToFirst = slices.All(s)
	}
	for _, n := range lastToFirst {
		next = n.compile(c, next)
	}
	return next
}

type alternatives []node

func (a alternatives) compile(c *compiler, next *instruction) *instruction {
	last := len(a) - 1
	rest := a[last].compile(c, next)
	for _, n := range slices.Backward(a[:last]) {
		rest = &instruction{op: opBranch, body: n.compile(c, next), next: rest}
	}
	return rest
}

type capture struct {
	body  node
	group int
}

func (n capture) compile(c *compiler, next *instruction) *instruction {
	register := c.reserve(1)
	end := &instruction{op: opCloseGroup, register: register, groups: groupRange{n.group, n.group + 1}, next: next}
	return &instruction{op: opOpenGroup, register: register, next: n.body.compile(c, end)}
}

type backReference struct {
	name       string // as written, a name or a number
	group      int    // set once the whole pattern is parsed
	ignoreCase bool
}

func (n *backReference) compile(c *compiler, next *instruction) *instruction {
	return &instruction{
		op: opBackReference, groups: groupRange{n.group, n.group + 1},
		ignoreCase: n.ignoreCase, backward: c.backward, next: next,
	}
}

type repetition struct {
	body       node
	quantifier quantifier
	groups     groupRange // those in body
}

func (n repetition) compile(c *compiler, next *instruction) *instruction {
	if set, ok := n.body.(*charSet); ok && !n.quantifier.lazy {
		return &instruction{op: opGreedyChars, set: set, quantifier: n.quantifier, backward: c.backward, next: next}
	}
	register := c.reserve(2)
	loop := &instruction{op: opLoop, register: register, quantifier: n.quantifier, next: next}
	end := &instruction{op: opEndIteration, register: register, quantifier: n.quantifier, next: loop}
	loop.body = &instruction{op: opBeginIteration, register: register, groups: n.groups, next: n.body.compile(c, end)}
	return &instruction{op: opEnterLoop, register: register, next: loop}
}

// A subpattern is a look-around or an atomic group: it is matched on its own.
type subpattern struct {
	op     opcode
	body   node
	behind bool
}

func (n subpattern) compile(c *compiler, next *instruction) *instruction {
	outer := c.backward
	if n.op != opAtomic {
		c.backward = n.behind
	}
	body := n.body.compile(c, &instruction{op: opAccept})
	c.backward = outer
	return &instruction{op: n.op, body: body, next: next}
}

// firstChars returns the characters that a match can start with, or nil if
// that is not obvious.
func firstChars(in *instruction) *charSet {
	for in.op == opOpenGroup || in.op == opAssert {
		in = in.next
	}
	if in.op == opChar || in.op == opGreedyChars && in.quantifier.min > 0 {
		return in.set
	}
	return nil
}
