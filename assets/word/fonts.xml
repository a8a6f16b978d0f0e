<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:fonts xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:font w:name="Times New Roman">
    <w:charset w:val="00"/><w:family w:val="roman"/><w:pitch w:val="variable"/>
  </w:font>
  <w:font w:name="Consolas">
    <w:altName w:val="Courier New"/><w:charset w:val="00"/><w:family w:val="modern"/><w:pitch w:val="fixed"/>
  </w:font>
  <w:font w:name="SimSun">
    <w:altName w:val="宋体"/><w:charset w:val="86"/><w:family w:val="roman"/><w:pitch w:val="variable"/>
  </w:font>
  <w:font w:name="SimHei">
    <w:altName w:val="黑体"/><w:charset w:val="86"/><w:family w:val="swiss"/><w:pitch w:val="variable"/>
  </w:font>
  <w:font w:name="KaiTi">
    <w:altName w:val="楷体"/><w:charset w:val="86"/><w:family w:val="script"/><w:pitch w:val="variable"/>
  </w:font>
  <w:font w:name="PMingLiU">
    <w:altName w:val="新細明體"/><w:charset w:val="88"/><w:family w:val="roman"/><w:pitch w:val="variable"/>
  </w:font>
  <w:font w:name="Microsoft JhengHei">
    <w:altName w:val="微軟正黑體"/><w:charset w:val="88"/><w:family w:val="swiss"/><w:pitch w:val="variable"/>
  </w:font>
  <w:font w:name="DFKai-SB">
    <w:altName w:val="標楷體"/><w:charset w:val="88"/><w:family w:val="script"/><w:pitch w:val="variable"/>
  </w:font>
</w:fonts>
