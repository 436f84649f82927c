#include <absl/strings/str_cat.h>

#include "support/input.hpp"
#include "support/packed.hpp"

namespace portent {
namespace {

struct XlsxSheet {
  std::string attributes;
  std::string content;
};

/// Style 1 is a built-in date, 2 a custom date and time, 3 a time of day, and 4 a number with a word.
std::string xlsx(const std::vector<XlsxSheet>& sheets, const std::string& properties = "") {
  std::vector<std::pair<std::string, std::string>> files{
      {"xl/styles.xml", R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="DD/MM/YYYY\ hh:mm"/>
           <numFmt numFmtId="165" formatCode="[Red]0&quot; days&quot;"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/>
           <xf numFmtId="164"/><xf numFmtId="20"/><xf numFmtId="165"/></cellXfs></styleSheet>)"},
      {"xl/sharedStrings.xml", R"(<sst><si><t>date</t></si><si><t>text</t></si>
           <si><r><t>Dog</t></r><r><t xml:space="preserve"> bites man</t></r><rPh><t>unseen</t></rPh></si></sst>)"}};
  std::string relations =
      R"(<Relationship Type="x/styles" Target="styles.xml"/><Relationship Type="x/sharedStrings" Target="/xl/sharedStrings.xml"/>)";
  std::string list;
  for (const XlsxSheet& sheet : sheets) {
    const std::string id = "s" + std::to_string(files.size());
    absl::StrAppend(&relations, "<Relationship Type='x/worksheet' Id='", id, "' Target='", id, ".xml'/>");
    absl::StrAppend(&list, "<sheet sheetId='9' r:id='", id, "' ", sheet.attributes, "/>");
    files.emplace_back("xl/" + id + ".xml", "<worksheet>" + sheet.content + "</worksheet>");
  }
  files.emplace_back("xl/_rels/workbook.xml.rels", "<Relationships>" + relations + "</Relationships>");
  files.emplace_back("xl/workbook.xml",
                     "<workbook xmlns:r='x:r'>" + properties + "<sheets>" + list + "</sheets></workbook>");
  return bundled(files);
}

std::string inline_cell(const std::string& text) { return "<c t='inlineStr'><is><t>" + text + "</t></is></c>"; }

const std::string kHeader = "<row r='3'><c r='B3' t='s'><v>0</v></c><c t='s'><v>1</v></c>" + inline_cell("shares") +
                            inline_cell("time") + "</row>";
const std::string kRow = "<row><c r='B4' s='1'><v>40981</v></c><c t='s'><v>2</v></c></row>";

std::string ods(const std::string& rows) {
  return bundled({{"mimetype", "application/vnd.oasis.opendocument.spreadsheet"},
                  {"content.xml", "<o:document-content xmlns:o='x:o' xmlns:t='x:t' xmlns:x='x:x'><t:table t:name='A'>" +
                                      rows + "</t:table></o:document-content>"}});
}

TEST_F(Input, EveryKindOfCellInAWorkbookIsRead) {
  const Records records =
      read(xlsx({{"name='A'", "<sheetData><row>" + inline_cell("News of March") + "</row>" + kHeader + kRow +
                                  "<row><c r='B5' s='2'><v>40981.378472222219</v></c>" + inline_cell("Storm hits") +
                                  "<c s='4'><v>1.2E3</v></c></row>"
                                  "<row><c r='B6' s='1'><v>40982</v></c><c t='str'><f>A1</f><v>Mayor quits</v></c><c "
                                  "r='E6' s='3'><v>0.5</v></c></row>"
                                  "<row><c r='C7' t='s'><v>2</v></c></row></sheetData><mergeCells><mergeCell "
                                  "ref='B6:B7'/></mergeCells>"}}),
           "a.xlsx");
  EXPECT_EQ(times(records), "2012-03-13 2012-03-13T09:05:00 2012-03-14T12:00:00 2012-03-14");
  EXPECT_EQ(records.text, (Texts{"Dog bites man", "Storm hits", "Mayor quits", "Dog bites man"}));
  EXPECT_EQ(records.weight[1], 1200);
}

TEST_F(Input, AWorkbookMayCountItsDaysFrom1904) {
  EXPECT_EQ(times(read(xlsx({{"name='A'", kHeader + kRow}}, "<workbookPr date1904='1'/>"), "a.xlsx")), "2016-03-14");
}

TEST_F(Input, EverySheetOfPostsIsReadAndTheOthersAreNamed) {
  const std::string other = kHeader + "<row><c r='B4' s='1'><v>40982</v></c>" + inline_cell("Storm hits") + "</row>";
  const Records records = read(xlsx({{"name='Notes'", "<row>" + inline_cell("Made by the desk") + "</row>"},
                                     {"name='A'", kHeader + kRow},
                                     {"name='B'", other},
                                     {"name='Old' state='hidden'", other}}),
                               "a.xlsx");
  EXPECT_EQ(records.text, (Texts{"Dog bites man", "Storm hits"}));
  EXPECT_HAS(records.inputs[0].name, "a.xlsx[Notes]");
  EXPECT_HAS(records.inputs[0].left_out, "there is no time column");
  EXPECT_EQ(records.inputs[3].left_out, "the sheet is hidden.");
}

TEST_F(Input, AFaultInAWorkbookIsPlacedByItsRow) {
  EXPECT_HAS(
      failure(
          xlsx({{"name='A'", kHeader + kRow + "<row r='9'><c/>" + inline_cell("soon") + inline_cell("x") + "</row>"}}),
          "a.xlsx"),
      "a.xlsx:9: \"soon\"");
}

TEST_F(Input, AnOpenDocumentSheetGivesItsValuesAndNotHowTheyAreShown) {
  const Records records = read(ods(R"(
      <t:table-row><t:table-cell><x:p>date</x:p></t:table-cell><t:table-cell t:number-columns-repeated="2"/>
        <t:table-cell><x:p>text</x:p></t:table-cell><t:table-cell><x:p>shares</x:p></t:table-cell></t:table-row>
      <t:table-row t:number-rows-repeated="2"><t:table-cell o:date-value="2012-03-13T09:05:00"><x:p>13/03</x:p></t:table-cell>
        <t:table-cell t:number-columns-repeated="2"/>
        <t:table-cell><o:annotation><x:p>Check</x:p></o:annotation><x:p>Dog<x:s/><x:span>bites</x:span></x:p></t:table-cell>
        <t:table-cell o:value="1200"><x:p>1.200</x:p></t:table-cell><t:table-cell t:number-columns-repeated="16000"/></t:table-row>
      <t:table-row t:number-rows-repeated="1048000"><t:table-cell t:number-columns-repeated="16384"/></t:table-row>)"),
                               "a.ods");
  EXPECT_EQ(records.time, (std::vector{kMorning, kMorning}));
  EXPECT_EQ(records.text[1], "Dog bites");
  EXPECT_EQ(records.weight[1], 1200);
}

TEST_F(Input, AWorkbookPastItsLimitOrOfTheOldKindIsRefused) {
  EXPECT_HAS(
      failure(ods("<t:table-row><t:table-cell o:value='1' t:number-columns-repeated='2000000000'/></t:table-row>"),
              "a.ods"),
      "the limit of");
  EXPECT_HAS(failure("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "a.xls"), "Save it as plain .xlsx");
}

}  // namespace
}  // namespace portent
