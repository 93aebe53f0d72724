package services

import (
	"maps"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/internal/wording"
)

// nearest returns the integration that a wrong name most likely stands for.
func (r resource) nearest() (resource, bool) {
	r.suffix = r.suffix.nearest()
	own, other := r.nearestOptimized(), r.nearestSDK()
	if r.sdk {
		own, other = other, own
	}
	// An action that is spelt right is the better clue, and then a suffix that fits.
	for _, sameAction := range []bool{true, false} {
		for _, ending := range []suffix{r.suffix, job, request} {
			for _, guess := range []resource{own, other} {
				guess.suffix = ending
				if (ending != job || r.suffix == parsedJob) && strings.EqualFold(guess.action, r.action) == sameAction && guess.find() != nil {
					return guess, true
				}
			}
		}
	}
	return resource{}, false
}

func (s suffix) nearest() suffix {
	nearest, _ := wording.Nearest(string(s), slices.Values([]string{string(job), string(parsedJob), string(callback)}))
	if nearest == "" && strings.HasPrefix(strings.ToLower(string(s)), ".wait") {
		return callback
	}
	return suffix(nearest)
}

// nearestOptimized returns the zero resource if none is near, as does nearestSDK.
func (r resource) nearestOptimized() resource {
	calls := slices.Sorted(maps.Keys(optimizedCalls()))
	service := sdkService(r.service)
	for _, call := range calls { // the service may go by its SDK name
		if known := parseResource(call); known.action == r.action && sdkService(known.service) == service {
			return known
		}
	}
	call, _ := wording.Nearest(r.call(), slices.Values(calls))
	return parseResource(call)
}

func (r resource) nearestSDK() resource {
	service := sdkService(r.service)
	if service == "" {
		return resource{}
	}
	action, _ := wording.Nearest(r.action, slices.Values(index().services[service]().actions()))
	return resource{sdk: true, service: service, action: action}
}

// sdkService returns the SDK's name for a service that may be misspelt or go by another name, or "".
func sdkService(name string) string {
	c := index()
	if renamed, ok := modelNames()[name]; ok {
		return renamed
	}
	if name = plain(name); c.services[name] != nil {
		return name
	}
	if alias, ok := c.aliases[name]; ok {
		return alias
	}
	nearest, _ := wording.Nearest(name, slices.Values(c.names))
	return nearest
}
