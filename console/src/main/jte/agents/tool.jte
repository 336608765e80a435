@param String server
@param String tool
@template.parts.text(server + "/" + tool)