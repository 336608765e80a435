@param dev.xokepoint.console.investigate.Answer<?> answer
@template.parts.failure(answer.failure())
@if(!answer.isMistaken())
  <p class="pager"><a href="/#health">See the health of each part</a></p>
@endif
