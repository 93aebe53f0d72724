package main

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os/exec"
	"strconv"

	"github.com/sfnx/sfnx/bench/internal/timing"
	"github.com/sfnx/sfnx/bench/internal/workload"
	"github.com/sfnx/sfnx/jsonata"
)

const jsonataJS = "jsonata-js"

//go:embed jsonata.js
var jsonataScript string

func jsonataSection() section {
	var all []race
	for _, w := range []struct{ name, source string }{
		{"field", `$states.input.customer.address.city`},
		{"condition", `$states.input.status = 'PENDING' and $count($states.input.items) > 0`},
		{"join text", `'orders/' & $states.input.customer.id & '/' & $states.input.orderId & '.json'`},
		{"object", `{'id': $states.input.orderId, 'to': $states.input.customer.email, 'first': $states.input.items[0].sku}`},
		{"default", `$exists($states.input.coupon) ? $states.input.coupon : 'none'`},
		{"merge", `$merge([$states.input.baseConfig, $states.input.overrides])`},
		{"split", `$split($states.input.arn, ':')[4]`},
		{"pattern", `$replace($states.input.customer.email, /^[^@]+/, '***')`},
		{"filter", `$states.input.items[qty > 2].sku`},
		{"sum", `$round($sum($states.input.items.(price * qty)), 2)`},
		{"map", `$map($states.input.items, function($item) { {'sku': $item.sku, 'name': $uppercase($item.name)} })`},
		{"sort", `$states.input.items^(>price).sku`},
	} {
		for _, document := range []workload.Document{workload.Order(), workload.Large()} {
			all = append(all, race{w.name, document.Name, func() ([]contender, error) { return jsonataRoutes(w.source, document.JSON()) }})
		}
	}
	return section{name: "jsonata", races: all, usable: findJSONataJS, tables: []table{{
		title: "JSONata, from bytes to bytes",
		note: text("CPU time, with that of the garbage collectors. Both expressions are compiled beforehand. " +
			"Node is warmed up, and its time is that of JSON.parse, evaluate and JSON.stringify. The two do not take turns."),
		columns: append(versus(anyPeer, jsonataJS), allocsColumn()),
	}}}
}

func findJSONataJS() error {
	if _, err := exec.LookPath("node"); err != nil {
		return errors.New("node is not on PATH")
	}
	if (command{"node", "-e", "require('jsonata')"}).run() != nil {
		return errors.New("node does not find the package jsonata; install it and set NODE_PATH")
	}
	return nil
}

func jsonataRoutes(source string, input []byte) ([]contender, error) {
	program, err := jsonata.Compile(source, nil)
	if err != nil {
		return nil, err
	}
	evaluate := func() ([]byte, error) { return program.EvalJSON(context.Background(), input, nil) }
	answer, err := evaluate()
	if err != nil {
		return nil, err
	}
	want, err := workload.Exact.Canonical(answer)
	if err != nil {
		return nil, err
	}
	node := func(args ...string) ([]byte, error) {
		var out bytes.Buffer
		_, err := append(command{"node", "-e", jsonataScript, "--", source}, args...).pipe(bytes.NewReader(input), &out)
		return out.Bytes(), err
	}
	return []contender{{
		name: sfnx, check: discard(evaluate),
		cpu: func(plan timing.Plan) (timing.Cost, error) { return plan.CPU(discard(evaluate)) },
	}, {
		name: jsonataJS,
		check: func() error {
			got, err := node()
			if err != nil {
				return err
			}
			return agree(workload.Exact, got, want)
		},
		cpu: func(plan timing.Plan) (cost timing.Cost, _ error) {
			out, err := node(strconv.Itoa(plan.Rounds), fmt.Sprint(plan.Time.Milliseconds()))
			if err == nil {
				cost.Seconds, err = strconv.ParseFloat(string(out), 64)
			}
			return cost, err
		},
	}}, nil
}
