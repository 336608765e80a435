@import dev.xokepoint.console.servers.*
@param ServerPage page
@param java.util.List<ToolCard> cards
@param String verb
@param String button
@template.parts.change(action = page.action(verb), button = button, look = verb.equals("approve") ? "primary" : "", inline = true, content = @`
  <input type="hidden" name="next" value="${page.here()}">
  @for(ToolCard card : cards)
    <input type="hidden" name="tool" value="${card.tool().name()}"><input type="hidden" name="digest" value="${card.tool().digest()}">
  @endfor
`)
