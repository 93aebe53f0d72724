package table

import (
	"archive/zip"
	"compress/flate"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// Write writes a table. The same services always give the same bytes. Each must
// have an operation.
func Write(w io.Writer, source string, services []*Service) error {
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.BestCompression)
	})
	if err := archive.SetComment(source); err != nil {
		return err
	}
	for _, s := range services {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: strings.ToLower(s.Prefix), Comment: s.Folder, Method: zip.Deflate})
		if err != nil {
			return err
		}
		if _, err := io.WriteString(file, s.String()); err != nil {
			return err
		}
	}
	return archive.Close()
}

// String returns the service's file.
func (s *Service) String() string {
	p := printer{scalars: map[Kind]string{}, numbers: map[*Shape]int{}, byLine: map[string]int{}}
	for notation, shape := range scalars() {
		p.scalars[shape.Kind] = notation
	}
	var operations strings.Builder
	for _, op := range s.Operations {
		fmt.Fprint(&operations, "operation ", op.Action, " ", p.notation(op.Input), " ", p.notation(op.Output))
		for _, name := range op.Errors {
			fmt.Fprint(&operations, " ", name.notation())
		}
		operations.WriteString("\n")
	}
	return s.Prefix + "\n" + strings.Join(p.lines, "\n") + "\n" + operations.String()
}

// A printer numbers structures, and writes those that are alike once.
type printer struct {
	scalars map[Kind]string
	lines   []string
	numbers map[*Shape]int
	byLine  map[string]int
}

// unnumbered marks a structure whose members are being written.
const unnumbered = -1

func (p *printer) notation(s *Shape) string {
	switch s.Kind {
	case List:
		return "[" + p.notation(s.Element)
	case Map:
		return "{" + p.notation(s.Element)
	case Structure:
		return strconv.Itoa(p.number(s))
	default:
		return p.scalars[s.Kind]
	}
}

func (p *printer) number(s *Shape) int {
	if n, seen := p.numbers[s]; seen {
		if n == unnumbered { // it holds itself, so it needs a number before it has a line
			p.reserve(s)
		}
		return p.numbers[s]
	}
	p.numbers[s] = unnumbered
	line := p.line(s)
	if p.numbers[s] == unnumbered {
		if n, ok := p.byLine[line]; ok {
			p.numbers[s] = n
			return n
		}
		p.reserve(s)
	}
	n := p.numbers[s]
	p.lines[n], p.byLine[line] = line, n
	return n
}

func (p *printer) reserve(s *Shape) {
	p.numbers[s] = len(p.lines)
	p.lines = append(p.lines, "")
}

func (p *printer) line(s *Shape) string {
	words := []string{"structure"}
	if s.IsUnion {
		words[0] = "union"
	}
	for _, m := range s.Members {
		word := m.notation()
		if m.Required {
			word += "!"
		}
		if m.Shape.Kind != String {
			word += ":" + p.notation(m.Shape)
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func (n Name) notation() string {
	switch {
	case n.Model == n.SDK:
		return n.Model
	case n.Either:
		return n.Model + "|" + n.SDK
	}
	return n.Model + "/" + n.SDK
}
