@import dev.xokepoint.console.agents.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param Chooser page
@template.agents.frame(visit = visit, head = page.head(), tab = "Grants", content = @`@template.agents.chooser(visit, page, "Which tool should it get?")`)
