package repl

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/sfnx/sfnx/conformance"
	"github.com/sfnx/sfnx/explain"
	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

func (s *Session) setInput(_ context.Context, argument string) error {
	if argument == "" {
		s.show(s.input)
		return nil
	}
	v, err := s.readJSON(":input", argument)
	if err == nil {
		s.input = v
		if !s.stepped {
			s.progress.Input = v
		}
		s.confirm("$ is %s, %s", v.Describe(), wording.Count(v.Size(), "byte"))
	}
	return err
}

func (s *Session) setContext(_ context.Context, argument string) error {
	switch argument {
	case "":
		s.show(s.contextObject())
		return nil
	case "default":
		s.context, s.ownContext = value.Value{}, nil
		return nil
	}
	v, err := s.readJSON(":context", argument)
	if err != nil {
		return err
	}
	if v.Kind() != value.KindObject {
		return errors.New("the context must be an object, but is " + v.Describe())
	}
	s.context, s.ownContext = v, nil
	s.confirm("$$ is set, %s", wording.Count(v.Size(), "byte"))
	return nil
}

func (s *Session) setResult(_ context.Context, argument string) error {
	return s.setOutcome(&s.result, ":result", "$states.result", argument)
}

func (s *Session) setErrorOutput(_ context.Context, argument string) error {
	return s.setOutcome(&s.errorOutput, ":error-output", "$states.errorOutput", argument)
}

// setOutcome shows, sets or clears a member of $states that may be nothing.
func (s *Session) setOutcome(member **value.Value, command, name, argument string) error {
	switch {
	case argument == "off":
		*member = nil
	case argument != "":
		v, err := s.readJSON(command, argument)
		if err != nil {
			return err
		}
		*member = &v
		s.confirm("%s is %s, %s", name, v.Describe(), wording.Count(v.Size(), "byte"))
	case *member == nil:
		s.out.Println(name + " is not set")
	default:
		s.show(**member)
	}
	return nil
}

func (s *Session) explain(ctx context.Context, argument string) error {
	return s.evaluateAndShow(ctx, argument, true)
}

func (s *Session) compare(ctx context.Context, argument string) error {
	what, err := s.parsePiece(argument, s.placeholders)
	if err != nil || !strings.HasPrefix(what.Expr, "$") && !what.IsJSONata() {
		return errUsage
	}
	if what.IsJSONata() {
		return errors.New(":compare takes a JSONPath path, but this is JSONata")
	}
	s.out.Comparison(explain.Compare(ctx, what.Expr, s.pathEnv(what.Expr)))
	return nil
}

var errNothingYet = errors.New("nothing is evaluated yet")

func (s *Session) copy(context.Context, string) error {
	switch {
	case s.last == nil:
		return errNothingYet
	case s.last.Kind == conformance.Template:
		s.out.Value(s.last.Template)
	case strings.HasPrefix(s.last.Expr, "$") && isJSONata(s.last.Expr):
		s.out.Textf("%s", value.String("{% "+s.last.Expr+" %}"))
	default:
		s.out.Textf("%s", value.String(s.last.Expr))
	}
	return nil
}

func (s *Session) setStrict(_ context.Context, argument string) error {
	switch argument {
	case "on", "off":
		previous := s.extensions
		s.extensions = argument == "off"
		if err := s.recompile(); err != nil {
			s.extensions = previous
			return err
		}
		s.confirm("strict is %s", argument)
	case "":
		argument = "on"
		if s.extensions {
			argument = "off"
		}
		s.out.Println("strict is " + argument)
	default:
		return errUsage
	}
	return nil
}

func (s *Session) setSeed(_ context.Context, argument string) error {
	n, err := strconv.ParseInt(argument, 10, 64)
	switch {
	case err == nil:
		s.seed = &n
	case argument == "off":
		s.seed = nil
	case argument != "":
		return errUsage
	case s.seed == nil:
		s.out.Println("there is no seed")
	default:
		s.out.Textf("the seed is %d", *s.seed)
	}
	return nil
}
