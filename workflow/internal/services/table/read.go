package table

import (
	"archive/zip"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// Read unpacks one service of a table.
func Read(file *zip.File) (*Service, error) {
	r, err := file.Open()
	if err != nil {
		return nil, fmt.Errorf("service %s: %w", file.Name, err)
	}
	defer r.Close()
	var text strings.Builder
	if _, err := io.Copy(&text, r); err != nil {
		return nil, fmt.Errorf("service %s: %w", file.Name, err)
	}
	s, err := parse(text.String())
	if err != nil {
		return nil, fmt.Errorf("service %s: %w", file.Name, err)
	}
	s.Folder = file.Comment
	return s, nil
}

// scalars are the types that have no parts, by their notation.
func scalars() map[string]*Shape {
	return map[string]*Shape{"": {Kind: String}, "n": {Kind: Number}, "b": {Kind: Boolean}, "t": {Kind: Timestamp}, "?": {Kind: Document}}
}

type parser struct {
	scalars    map[string]*Shape
	structures []Shape
	err        error // the first
}

func parse(text string) (*Service, error) {
	prefix, text, _ := strings.Cut(text, "\n")
	s := &Service{Prefix: prefix}
	structures, operations, _ := strings.Cut(text, "\noperation ")
	lines := strings.Split(structures, "\n")
	p := parser{scalars: scalars(), structures: make([]Shape, len(lines))}
	for i, line := range lines {
		p.structures[i] = p.structure(line)
		p.structures[i].Number = i
	}
	for line := range strings.SplitSeq(operations, "\noperation ") {
		words := strings.Fields(line)
		if len(words) < 3 || !p.isStructure(words[1]) || !p.isStructure(words[2]) {
			return nil, fmt.Errorf("the operation %q lacks its input or output", line)
		}
		op := Operation{Action: words[0], Input: p.shape(words[1]), Output: p.shape(words[2]), Errors: make([]Name, len(words)-3)}
		for i, word := range words[3:] {
			op.Errors[i] = parseName(word)
		}
		s.Operations = append(s.Operations, op)
	}
	return s, p.err
}

func (p *parser) structure(line string) Shape {
	keyword, members, _ := strings.Cut(line, " ")
	s := Shape{Kind: Structure, IsUnion: keyword == "union", Members: make([]Member, 0, strings.Count(line, " "))}
	for word := range strings.FieldsSeq(members) {
		name, notation, _ := strings.Cut(word, ":")
		name, required := strings.CutSuffix(name, "!")
		s.Members = append(s.Members, Member{parseName(name), p.shape(notation), required})
	}
	return s
}

func (p *parser) shape(notation string) *Shape {
	if s := p.scalars[notation]; s != nil {
		return s
	}
	switch notation[0] {
	case '[':
		return &Shape{Kind: List, Element: p.shape(notation[1:])}
	case '{':
		return &Shape{Kind: Map, Element: p.shape(notation[1:])}
	}
	if n, err := strconv.Atoi(notation); err == nil && n >= 0 && n < len(p.structures) {
		return &p.structures[n]
	}
	if p.err == nil {
		p.err = fmt.Errorf("there is no type %q", notation)
	}
	return nil
}

func parseName(word string) Name {
	if i := strings.IndexAny(word, "/|"); i >= 0 {
		return Name{Model: word[:i], SDK: word[i+1:], Either: word[i] == '|'}
	}
	return Name{Model: word, SDK: word}
}

func (p *parser) isStructure(notation string) bool {
	s := p.shape(notation)
	return s != nil && s.Kind == Structure
}
