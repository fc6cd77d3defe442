#include "modules/xml.h"

using calf::XmlModule;

CALF_MODULE XmlModule calf_module{
    .error_handler =
        [] {
            return XmlModule::ErrorHandler{xmlStructuredError, xmlStructuredErrorContext};
        },
    .set_error_handler =
        [](XmlModule::ErrorHandler handler) { xmlSetStructuredErrorFunc(handler.context, handler.function); },
    .free_text = [](xmlChar* text) { xmlFree(text); },
    .loaded_version = []() -> const char* { return xmlParserVersion; },
    .set_content = [](xmlNode* node, const xmlChar* text,
                      int size) { xmlNodeSetContentLen(node, text, size); },
    .pop_value = [](xmlXPathParserContext* parser) { return valuePop(parser); },
    .push_value = [](xmlXPathParserContext* parser, xmlXPathObject* value) { valuePush(parser, value); },
};
