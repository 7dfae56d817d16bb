package project

import (
	"slices"

	"layoutdelta/bridge/wire"
)

// Owners returns the agents that work on root: those in it, else those in the nearest plain folder
// above it.
func Owners(root string, agents []wire.Agent) []wire.Agent {
	nearest := ""
	for _, agent := range agents {
		above := agent.Plain && Holds(agent.Project, root)
		if (agent.Project == root || above) && len(agent.Project) > len(nearest) {
			nearest = agent.Project
		}
	}
	return slices.DeleteFunc(slices.Clone(agents), func(a wire.Agent) bool { return nearest == "" || a.Project != nearest })
}

// Recipients returns the agents that may take a note of project root. When either side's project
// is unknown, that is the only agent there is.
func Recipients(root string, agents []wire.Agent) []wire.Agent {
	if len(agents) == 1 && (root == "" || agents[0].Project == "") {
		return agents
	}
	return Owners(root, agents)
}

// Targeting returns the project whose agents name address's origin as their target, if only one does.
func Targeting(address string, agents []wire.Agent) string {
	root := ""
	for _, agent := range agents {
		if agent.TargetURL == "" || wire.Origin(agent.TargetURL) != wire.Origin(address) || agent.Project == root {
			continue
		} else if root != "" {
			return ""
		}
		root = agent.Project
	}
	return root
}
