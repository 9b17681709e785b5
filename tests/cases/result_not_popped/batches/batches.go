// Package batches covers one slip in a long function that has much else to do.
package batches

import (
	"errors"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

type rule struct {
	name     string
	fn       lua.LValue
	disabled bool
}

type Router struct {
	L       *lua.LState
	rules   []rule
	aliases map[string]string
}

func (r *Router) OkRestoresBeforeBreak(headers map[string]string, path string) (string, error) {
	L := r.L
	request := L.NewTable()
	set := func(key, value string) {
		if value != "" {
			request.RawSetString(strings.ToLower(key), lua.LString(value))
		}
	}
	for key, value := range headers {
		if strings.HasPrefix(key, "X-Internal-") {
			continue
		}
		set(key, value)
	}
	segments := L.NewTable()
	for _, segment := range strings.Split(path, "/") {
		if segment == ".." {
			return "", errors.New("the path leaves the root")
		}
		if segment != "" {
			segments.Append(lua.LString(segment))
		}
	}
	request.RawSetString("segments", segments)
	set("path", path)

	target := ""
	for _, rule := range r.rules {
		if rule.disabled {
			continue
		}
		top := L.GetTop()
		err := L.CallByParam(lua.P{Fn: rule.fn, NRet: 2, Protect: true}, request)
		if err != nil {
			return "", fmt.Errorf("rule %s: %w", rule.name, err)
		}
		matched, name := L.ToBool(-2), L.ToString(-1)
		L.SetTop(top)
		if matched {
			target = name
			break
		}
	}

	for alias, name := range r.aliases {
		if alias == target {
			target = name
		}
	}
	set("target", target)
	return target, nil
}

func (r *Router) BadBreakSkipsSetTop(headers map[string]string, path string) (string, error) {
	L := r.L
	request := L.NewTable()
	set := func(key, value string) {
		if value != "" {
			request.RawSetString(strings.ToLower(key), lua.LString(value))
		}
	}
	for key, value := range headers {
		if strings.HasPrefix(key, "X-Internal-") {
			continue
		}
		set(key, value)
	}
	segments := L.NewTable()
	for _, segment := range strings.Split(path, "/") {
		if segment == ".." {
			return "", errors.New("the path leaves the root")
		}
		if segment != "" {
			segments.Append(lua.LString(segment))
		}
	}
	request.RawSetString("segments", segments)
	set("path", path)

	target := ""
	for _, rule := range r.rules {
		if rule.disabled {
			continue
		}
		top := L.GetTop()
		err := L.CallByParam(lua.P{Fn: rule.fn, NRet: 2, Protect: true}, request) // want result-not-popped
		if err != nil {
			return "", fmt.Errorf("rule %s: %w", rule.name, err)
		}
		matched, name := L.ToBool(-2), L.ToString(-1)
		if matched {
			target = name
			break
		}
		L.SetTop(top)
	}

	for alias, name := range r.aliases {
		if alias == target {
			target = name
		}
	}
	set("target", target)
	return target, nil
}
