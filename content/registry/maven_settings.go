package registry

import (
	"cmp"
	"net"
	"net/url"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
)

type mavenRepository struct {
	ID       string `xml:"id"`
	URL      string `xml:"url"`
	MirrorOf string `xml:"mirrorOf"`
}

type mavenSettings struct {
	Mirrors []mavenRepository `xml:"mirrors>mirror"`
	Servers []struct {
		ID       string `xml:"id"`
		Username string `xml:"username"`
		Password string `xml:"password"`
	} `xml:"servers>server"`
	Profiles []struct {
		ID           string            `xml:"id"`
		ByDefault    bool              `xml:"activation>activeByDefault"`
		Repositories []mavenRepository `xml:"repositories>repository"`
	} `xml:"profiles>profile"`
	Active  []string `xml:"activeProfiles>activeProfile"`
	Proxies []struct {
		Active   string `xml:"active"`
		Host     string `xml:"host"`
		Port     string `xml:"port"`
		Username string `xml:"username"`
		Password string `xml:"password"`
		Except   string `xml:"nonProxyHosts"`
	} `xml:"proxies>proxy"`
}

// configure takes the repositories of the active profiles and the central one, each
// through its mirror, from the user's settings.xml.
func (maven) configure(s *settings) (config, error) {
	var m mavenSettings
	path := s.inHome(".m2/settings.xml")
	if err := s.decode(path, "XML", decodeXML, &m); err != nil {
		return config{}, err
	}
	value := func(text string) string { return s.expand(strings.TrimSpace(text), "${env.") }

	var indexes []index
	c := config{pooled: true}
	for _, repository := range m.repositories() {
		ix := index{address: value(repository.URL), setting: s.shorten(path)}
		if public := publicIndex(ecosystem.Maven); ix.address == public.address {
			ix = public
		}
		if !slices.Contains(indexes, ix) {
			indexes = append(indexes, ix)
		}
		for _, server := range m.Servers {
			if server.ID == repository.ID && server.Username != "" {
				header := basicAuth(value(server.Username), value(server.Password))
				c.keys = append(c.keys, keysFor(ix.address, header)...)
			}
		}
	}
	c.indexes = always(indexes...)
	c.keys = append(c.keys, keysInAll(indexes)...)

	for _, proxy := range m.Proxies {
		if c.proxy == "" && value(proxy.Active) != "false" {
			host := net.JoinHostPort(value(proxy.Host), cmp.Or(value(proxy.Port), "8080"))
			address := url.URL{Scheme: "http", Host: host}
			if proxy.Username != "" {
				address.User = url.UserPassword(value(proxy.Username), value(proxy.Password))
			}
			c.proxy = address.String()
			c.noProxy = strings.ReplaceAll(value(proxy.Except), "|", ",")
		}
	}
	return c, nil
}

func (m mavenSettings) repositories() []mavenRepository {
	var all []mavenRepository
	for _, profile := range m.Profiles {
		if profile.ByDefault || slices.Contains(m.Active, profile.ID) {
			all = append(all, profile.Repositories...)
		}
	}
	if !slices.ContainsFunc(all, func(r mavenRepository) bool { return r.ID == "central" }) {
		all = append(all, mavenRepository{ID: "central", URL: publicIndex(ecosystem.Maven).address})
	}
	for i, repository := range all {
		// A mirror of just this repository beats one of many.
		at := slices.IndexFunc(m.Mirrors, func(mirror mavenRepository) bool { return mirror.MirrorOf == repository.ID })
		if at < 0 {
			at = slices.IndexFunc(m.Mirrors, func(mirror mavenRepository) bool { return mirror.covers(repository.ID) })
		}
		if at >= 0 {
			all[i] = m.Mirrors[at]
		}
	}
	return all
}

func (mirror mavenRepository) covers(id string) bool {
	patterns := strings.Fields(strings.ReplaceAll(mirror.MirrorOf, ",", " "))
	return !slices.Contains(patterns, "!"+id) && overlap(patterns, []string{id, "*", "external:*"})
}
