@import dev.xokepoint.console.web.*
@param String agent
@param String field
@param String value
@param String button
@param String look = ""
@template.parts.change(action = Links.agent(agent), button = button, look = look, inline = true, content = @`<input type="hidden" name="${field}" value="${value}">`)
