#pragma once

#include <libxml/HTMLparser.h>
#include <libxml/HTMLtree.h>
#include <libxml/SAX2.h>
#include <libxml/c14n.h>
#include <libxml/parserInternals.h>
#include <libxml/relaxng.h>
#include <libxml/uri.h>
#include <libxml/xinclude.h>
#include <libxml/xmlsave.h>
#include <libxml/xmlschemas.h>
#include <libxml/xmlwriter.h>
#include <libxml/xpathInternals.h>

#include <type_traits>

#include "modules/module.h"

namespace calf {

// A handler's error is const from libxml2 2.12.
using XmlError = std::conditional_t<LIBXML_VERSION >= 21200, const xmlError, xmlError>;

// libxml2.
struct XmlModule {
    static constexpr const char* kName = "xml";

    // The one of this thread.
    struct ErrorHandler {
        xmlStructuredErrorFunc function;
        void* context;
    };

    // These are variables or macros, or differ between versions.
    ErrorHandler (*error_handler)();
    void (*set_error_handler)(ErrorHandler handler);
    void (*free_text)(xmlChar* text);
    const char* (*loaded_version)();
    void (*set_content)(xmlNode* node, const xmlChar* text, int size);
    xmlXPathObject* (*pop_value)(xmlXPathParserContext* parser);
    void (*push_value)(xmlXPathParserContext* parser, xmlXPathObject* value);

    CALF_LINKED(htmlCtxtReadMemory);
    CALF_LINKED(htmlDocDumpMemoryFormat);
    CALF_LINKED(htmlNewParserCtxt);
    CALF_LINKED(htmlNodeDumpFormatOutput);
    CALF_LINKED(xmlAddID);
    CALF_LINKED(xmlC14NDocSaveTo);
    CALF_LINKED(xmlCharEncCloseFunc);
    CALF_LINKED(xmlCopyDoc);
    CALF_LINKED(xmlCreateIntSubset);
    CALF_LINKED(xmlCreatePushParserCtxt);
    CALF_LINKED(xmlCtxtReadMemory);
    CALF_LINKED(xmlCtxtUseOptions);
    CALF_LINKED(xmlDocCopyNode);
    CALF_LINKED(xmlDocGetRootElement);
    CALF_LINKED(xmlFindCharEncodingHandler);
    CALF_LINKED(xmlFirstElementChild);
    CALF_LINKED(xmlFreeDoc);
    CALF_LINKED(xmlFreeIDTable);
    CALF_LINKED(xmlFreeNode);
    CALF_LINKED(xmlFreeNs);
    CALF_LINKED(xmlFreeParserCtxt);
    CALF_LINKED(xmlFreeTextWriter);
    CALF_LINKED(xmlFreeValidCtxt);
    CALF_LINKED(xmlGetDocEntity);
    CALF_LINKED(xmlGetExternalEntityLoader);
    CALF_LINKED(xmlGetID);
    CALF_LINKED(xmlGetLineNo);
    CALF_LINKED(xmlGetNodePath);
    CALF_LINKED(xmlInitParser);
    CALF_LINKED(xmlIsBlankNode);
    CALF_LINKED(xmlIsID);
    CALF_LINKED(xmlNewCDataBlock);
    CALF_LINKED(xmlNewDoc);
    CALF_LINKED(xmlNewDocComment);
    CALF_LINKED(xmlNewDocFragment);
    CALF_LINKED(xmlNewDocNode);
    CALF_LINKED(xmlNewDocPI);
    CALF_LINKED(xmlNewDocProp);
    CALF_LINKED(xmlNewDocTextLen);
    CALF_LINKED(xmlNewIOInputStream);
    CALF_LINKED(xmlNewNs);
    CALF_LINKED(xmlNewParserCtxt);
    CALF_LINKED(xmlNewReference);
    CALF_LINKED(xmlNewTextWriter);
    CALF_LINKED(xmlNewValidCtxt);
    CALF_LINKED(xmlNodeGetBase);
    CALF_LINKED(xmlNodeGetContent);
    CALF_LINKED(xmlOutputBufferClose);
    CALF_LINKED(xmlOutputBufferCreateIO);
    CALF_LINKED(xmlParseChunk);
    CALF_LINKED(xmlParserInputBufferCreateMem);
    CALF_LINKED(xmlPathToURI);
    CALF_LINKED(xmlReconciliateNs);
    CALF_LINKED(xmlRelaxNGFree);
    CALF_LINKED(xmlRelaxNGFreeParserCtxt);
    CALF_LINKED(xmlRelaxNGFreeValidCtxt);
    CALF_LINKED(xmlRelaxNGNewMemParserCtxt);
    CALF_LINKED(xmlRelaxNGNewParserCtxt);
    CALF_LINKED(xmlRelaxNGNewValidCtxt);
    CALF_LINKED(xmlRelaxNGParse);
    CALF_LINKED(xmlRelaxNGValidateDoc);
    CALF_LINKED(xmlSAX2EntityDecl);
    CALF_LINKED(xmlSAX2InternalSubset);
    CALF_LINKED(xmlSAX2StartDocument);
    CALF_LINKED(xmlSaveClose);
    CALF_LINKED(xmlSaveDoc);
    CALF_LINKED(xmlSaveToIO);
    CALF_LINKED(xmlSaveTree);
    CALF_LINKED(xmlSchemaFree);
    CALF_LINKED(xmlSchemaFreeParserCtxt);
    CALF_LINKED(xmlSchemaFreeValidCtxt);
    CALF_LINKED(xmlSchemaNewMemParserCtxt);
    CALF_LINKED(xmlSchemaNewParserCtxt);
    CALF_LINKED(xmlSchemaNewValidCtxt);
    CALF_LINKED(xmlSchemaParse);
    CALF_LINKED(xmlSchemaSetValidOptions);
    CALF_LINKED(xmlSchemaValidateDoc);
    CALF_LINKED(xmlSearchNs);
    CALF_LINKED(xmlSearchNsByHref);
    CALF_LINKED(xmlSetExternalEntityLoader);
    CALF_LINKED(xmlStopParser);
    CALF_LINKED(xmlStrdup);
    CALF_LINKED(xmlTextWriterEndAttribute);
    CALF_LINKED(xmlTextWriterEndCDATA);
    CALF_LINKED(xmlTextWriterEndComment);
    CALF_LINKED(xmlTextWriterEndDTD);
    CALF_LINKED(xmlTextWriterEndDTDAttlist);
    CALF_LINKED(xmlTextWriterEndDTDElement);
    CALF_LINKED(xmlTextWriterEndDTDEntity);
    CALF_LINKED(xmlTextWriterEndDocument);
    CALF_LINKED(xmlTextWriterEndElement);
    CALF_LINKED(xmlTextWriterEndPI);
    CALF_LINKED(xmlTextWriterFlush);
    CALF_LINKED(xmlTextWriterFullEndElement);
    CALF_LINKED(xmlTextWriterSetIndent);
    CALF_LINKED(xmlTextWriterSetIndentString);
    CALF_LINKED(xmlTextWriterStartAttribute);
    CALF_LINKED(xmlTextWriterStartAttributeNS);
    CALF_LINKED(xmlTextWriterStartCDATA);
    CALF_LINKED(xmlTextWriterStartComment);
    CALF_LINKED(xmlTextWriterStartDTD);
    CALF_LINKED(xmlTextWriterStartDTDAttlist);
    CALF_LINKED(xmlTextWriterStartDTDElement);
    CALF_LINKED(xmlTextWriterStartDTDEntity);
    CALF_LINKED(xmlTextWriterStartDocument);
    CALF_LINKED(xmlTextWriterStartElement);
    CALF_LINKED(xmlTextWriterStartElementNS);
    CALF_LINKED(xmlTextWriterStartPI);
    CALF_LINKED(xmlTextWriterWriteAttribute);
    CALF_LINKED(xmlTextWriterWriteAttributeNS);
    CALF_LINKED(xmlTextWriterWriteCDATA);
    CALF_LINKED(xmlTextWriterWriteComment);
    CALF_LINKED(xmlTextWriterWriteDTD);
    CALF_LINKED(xmlTextWriterWriteDTDAttlist);
    CALF_LINKED(xmlTextWriterWriteDTDElement);
    CALF_LINKED(xmlTextWriterWriteDTDEntity);
    CALF_LINKED(xmlTextWriterWritePI);
    CALF_LINKED(xmlTextWriterWriteRaw);
    CALF_LINKED(xmlTextWriterWriteString);
    CALF_LINKED(xmlURIUnescapeString);
    CALF_LINKED(xmlUTF8Strlen);
    CALF_LINKED(xmlUnlinkNode);
    CALF_LINKED(xmlValidateDocument);
    CALF_LINKED(xmlValidateNCName);
    CALF_LINKED(xmlValidateName);
    CALF_LINKED(xmlValidateQName);
    CALF_LINKED(xmlXIncludeProcessFlags);
    CALF_LINKED(xmlXPathCastToString);
    CALF_LINKED(xmlXPathEval);
    CALF_LINKED(xmlXPathFreeContext);
    CALF_LINKED(xmlXPathFreeObject);
    CALF_LINKED(xmlXPathNewBoolean);
    CALF_LINKED(xmlXPathNewContext);
    CALF_LINKED(xmlXPathNewNodeSet);
    CALF_LINKED(xmlXPathNewString);
    CALF_LINKED(xmlXPathRegisterFuncLookup);
    CALF_LINKED(xmlXPathRegisterNs);
};

} // namespace calf
