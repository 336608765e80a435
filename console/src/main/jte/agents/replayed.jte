@import dev.xokepoint.console.agents.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param Replayed page
@template.agents.finding(page)
@template.agents.effects(page)
