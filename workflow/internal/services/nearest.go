package services

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/sfnx/sfnx/internal/wording"
)

// nearest returns the integration that a wrong name most likely stands for.
func (r resource) nearest() (resource, bool) {
	r.suffix = r.suffix.nearest()
	guesses := []resource{r.nearestOptimized(), r.nearestSDK()}
	if r.sdk {
		slices.Reverse(guesses)
	}
	// An action that is spelt right is a better clue than the kind or the suffix.
	sameAction := func(g resource) bool { return strings.EqualFold(g.action, r.action) }
	if slices.ContainsFunc(guesses, sameAction) {
		guesses = slices.DeleteFunc(guesses, func(g resource) bool { return !sameAction(g) })
	}
	endings := []suffix{r.suffix, request}
	if r.suffix == parsedJob {
		endings = []suffix{parsedJob, job, request}
	}
	for _, ending := range endings {
		for _, guess := range guesses {
			guess.suffix = ending
			if guess.find() != nil {
				return guess, true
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
	r.service = cmp.Or(optimizedService(r.service), r.service)
	call, _ := wording.Nearest(r.call(), slices.Values(slices.Sorted(maps.Keys(optimizedCalls()))))
	nearest := parseResource(call)
	if _, known := knownService(r.service); known && nearest.service != r.service {
		return resource{} // a real service is no slip for another
	}
	return nearest
}

func (r resource) nearestSDK() resource {
	service := sdkService(r.service)
	if service == "" {
		return resource{}
	}
	action, _ := wording.Nearest(r.action, slices.Values(index().services[service]().actions()))
	return resource{sdk: true, service: service, action: action}
}

// knownService returns the SDK's name for a service, which may be given by its optimized name or by botocore's.
func knownService(name string) (string, bool) {
	c := index()
	name = modelName(name)
	if c.services[name] != nil {
		return name, true
	}
	name, ok := c.aliases[name]
	return name, ok
}

// sdkService is knownService for a name that may also be misspelt. It returns "" if none is near.
func sdkService(name string) string {
	service, ok := knownService(name)
	if !ok {
		service, _ = wording.Nearest(plain(name), slices.Values(index().names))
	}
	return service
}
