package studio

import (
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"
)

// guard refuses requests that do not come from the studio's own page.
//
// The token is the first part of every path. A cookie would also be sent to whatever
// else listens on this machine, since cookies ignore ports.
type guard struct {
	token    string
	name     string // the host that the user asked for
	loopback bool

	ticket  string // leads to the token, once
	punched atomic.Bool
}

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

func (g *guard) protect(next http.Handler) http.Handler {
	next = http.StripPrefix("/"+g.token, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", policy)
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		token, _, slash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch origin := r.Header.Get("Origin"); {
		case !g.knows(r.Host):
			http.Error(w, "The studio does not answer to this host name. Use the address that it printed.", http.StatusForbidden)
		case origin != "" && !strings.EqualFold(origin, "http://"+r.Host):
			http.Error(w, "The studio answers only its own page.", http.StatusForbidden)
		case same(token, g.ticket) && g.punched.CompareAndSwap(false, true):
			http.Redirect(w, r, "/"+g.token+"/", http.StatusFound)
		case !same(token, g.token):
			http.Error(w, "The token is missing or wrong. Use the whole address that the studio printed.", http.StatusForbidden)
		case !slash:
			http.Redirect(w, r, "/"+g.token+"/", http.StatusFound)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func same(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

// knows reports whether a Host header names this server. Another site can point a name of its own
// here, but not a number. The port is free, so that tunnels and containers can map it.
func (g *guard) knows(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	if address, err := netip.ParseAddr(name); err == nil {
		return address.IsLoopback() || !g.loopback
	}
	return strings.EqualFold(name, "localhost") || name != "" && strings.EqualFold(name, g.name)
}

func isLoopback(hostPort string) bool {
	address, err := netip.ParseAddrPort(hostPort)
	return err == nil && address.Addr().IsLoopback()
}
