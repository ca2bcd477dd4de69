<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <siteinfo>
    <sitename>An invented encyclopedia</sitename>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">Talk</namespace>
      <namespace key="6" case="first-letter">File</namespace>
      <namespace key="14" case="first-letter">Category</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Alma Rudge</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <text xml:space="preserve">{{Infobox person
| name = Alma Rudge
| image = Alma Rudge.jpg
| birth_date = {{birth date|1902|3|8|df=y}}
| birth_place = [[Askvik]], [[Caradia]]
| occupation = Cartographer
| alma_mater = [[University of Velmont]]
| spouse = Tomas Brandt
}}
'''Alma Rudge''' (born 8 March 1902) was a Caradian cartographer.&lt;ref&gt;{{cite book |title=Lives of the Surveyors |year=1981}}&lt;/ref&gt;

== Life ==
Rudge was born in [[Askvik]], where the fog made maps a matter of life and death. She studied at the [[University of Velmont]]. She married Tomas Brandt in 1928. Her charts of the [[River Arle|Arle]] stayed in use for forty years.

== References ==
{{reflist}}

[[Category:People of Caradia]]</text>
    </revision>
  </page>
  <page>
    <title>Piet Lanning</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>2</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <text xml:space="preserve">{{Infobox person
| name = Piet Lanning
| image = Piet Lanning.jpg
| birth_date = {{birth date|1950|6|4|df=y}}
| birth_place = [[Thornwick]], [[Caradia]]
| occupation = Coach
| alma_mater = [[Dunlow College]]
| spouse = Ines Calloway
}}
'''Piet Lanning''' is a retired coach. He was born on June 4, 1950.

== Life ==
Lanning grew up in [[Thornwick]]. He graduated from [[Dunlow College]] with a degree in physics. He married Ines Calloway after a long engagement. His crews won nine regattas on the [[River Arle|Arle]].

== References ==
{{reflist}}

[[Category:People of Caradia]]</text>
    </revision>
  </page>
  <page>
    <title>Odile Varenne</title>
    <ns>0</ns>
    <id>3</id>
    <revision>
      <id>3</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <text xml:space="preserve">{{Infobox person
| name = Odile Varenne
| image = Odile Varenne.jpg
| birth_date = {{birth date|1958|11|21|df=y}}
| birth_place = [[Velmont]], [[Caradia]]
| occupation = Cellist
| alma_mater = [[Velmont Conservatory]]
| spouse = Marek Sohl
}}
'''Odile Varenne''' ({{IPA|fr|ɔdil vaʁɛn}}) is a cellist. She was born on 21 November 1958.

== Career ==
Varenne was raised in [[Velmont]]. She attended the [[Velmont Conservatory]]. In 1984 she married Marek Sohl. The couple seldom perform together.

== References ==
{{reflist}}

[[Category:People of Caradia]]</text>
    </revision>
  </page>
  <page>
    <title>Henrik Dalby</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>4</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <text xml:space="preserve">{{Infobox person
| name = Henrik Dalby
| image = Henrik Dalby.jpg
| birth_date = {{birth date|1931|4|17|df=y}}
| birth_place = [[Dunlow]], [[Caradia]]
| occupation = Engineer
| alma_mater = [[University of Velmont]]
| spouse = Greta Imhof
}}
'''Henrik Dalby''' was a Caradian engineer. Dalby was born on {{birth date|1931|4|17}}, a week before the great flood.

He was born in [[Dunlow]]. He was educated at the [[University of Velmont]]. He married Greta Imhof in 1960. Several bridges still bear a plaque with the family name.

== References ==
{{reflist}}

[[Category:People of Caradia]]</text>
    </revision>
  </page>
  <page>
    <title>Askvik</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>5</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <text xml:space="preserve">{{Infobox settlement
| name = Askvik
| established_date = 1604
| population_total = 2310
| leader_name = Maud Ellery
| subdivision_name = [[Caradia]]
}}
'''Askvik''' is a fishing village in [[Caradia]]. The village was founded in 1604. It has {{formatnum:2310}} residents. Askvik is governed by Maud Ellery.

[[File:Askvik quay.jpg|thumb|The quay at low tide]]
Herring boats leave the quay before dawn. Most of the catch goes to [[Velmont|the capital]].

[[Category:Towns of Caradia]]</text>
    </revision>
  </page>
  <page>
    <title>Thornwick</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>6</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <text xml:space="preserve">{{Infobox settlement
| name = Thornwick
| established_date = 1288
| population_total = 48210
| leader_name = Sabine Roux
| subdivision_name = [[Caradia]]
}}
'''Thornwick''' is a market town on the [[River Arle|Arle]]. It lies in [[Caradia]]. The town was chartered in 1288. {{As of|2019}}, Thornwick had 48,210 inhabitants. The town elected Sabine Roux in a close vote.

{| class="wikitable"
! Year !! People
|-
| 1900 || 9,400
|}

[[Category:Towns of Caradia]]</text>
    </revision>
  </page>
  <page>
    <title>Dunlow</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>7</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <text xml:space="preserve">{{Infobox settlement
| name = Dunlow
| established_date = 1450
| population_total = 7755
| leader_name = Kiran Osei
| subdivision_name = [[Caradia]]
}}
'''Dunlow''' is a town in [[Caradia]]. Monks founded Dunlow in 1450. The town has 7,755 residents. It is led by Kiran Osei. A railway arrived late and closed early.

[[Category:Towns of Caradia]]</text>
    </revision>
  </page>
  <page>
    <title>Halcyon Labs</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>8</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <text xml:space="preserve">{{Infobox company
| name = Halcyon Labs
| foundation = 1971
| founder = [[Tamsin Roe]]
| location = [[Velmont]]
| products = Lenses
}}
'''Halcyon Labs''' is an optics company. The company was established in 1971. It was founded by [[Tamsin Roe]]. Halcyon is based in [[Velmont]]. It manufactures lenses for lighthouses.</text>
    </revision>
  </page>
  <page>
    <title>Marrow Lane Dairy</title>
    <ns>0</ns>
    <id>9</id>
    <revision>
      <id>9</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <text xml:space="preserve">{{Infobox company
| name = Marrow Lane Dairy
| foundation = 1923
| founder = [[Selma Oduya]]
| location = [[Dunlow]]
| products = {{hlist|Butter|Kefir}}
}}
'''Marrow Lane Dairy''' is a cooperative. It was started by [[Selma Oduya]]. The cooperative opened in 1923. It produces butter and kefir. Marrow Lane Dairy is located in [[Dunlow]]. Deliveries went by horse until the war.</text>
    </revision>
  </page>
  <page>
    <title>The Salt Lantern</title>
    <ns>0</ns>
    <id>10</id>
    <revision>
      <id>10</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <text xml:space="preserve">{{Infobox film
| name = The Salt Lantern
| director = [[Oona Blake]]
| music = [[Odile Varenne]]
| released = {{film date|1994|9|2}}
| country = Caradia
}}
'''''The Salt Lantern''''' is a drama film. It was directed by [[Oona Blake]]. The film was released on 2 September 1994. It was scored by [[Odile Varenne]].

== Plot ==
A keeper refuses to leave a lighthouse. He tends the lamp for a fleet that no longer sails.</text>
    </revision>
  </page>
  <page>
    <title>River Arle</title>
    <ns>0</ns>
    <id>11</id>
    <revision>
      <id>11</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <text xml:space="preserve">The '''River Arle''' is a river in the north of [[Caradia]]. It runs for {{convert|37|km|mi}}. The river rises on [[Pike Fell]]. It flows into the [[Senn Sound]]. Otters returned to the lower reaches in the last century.</text>
    </revision>
  </page>
  <page>
    <title>University of Velmont</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>12</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <text xml:space="preserve">The '''University of Velmont''' is a public university. It was founded in 1821. The university is located in [[Velmont]]. Its library holds the papers of [[Alma Rudge]].</text>
    </revision>
  </page>
  <page>
    <title>Arle</title>
    <ns>0</ns>
    <id>13</id>
    <redirect title="River Arle" />
    <revision>
      <id>13</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <text xml:space="preserve">#REDIRECT [[River Arle]]</text>
    </revision>
  </page>
  <page>
    <title>Velmont University</title>
    <ns>0</ns>
    <id>14</id>
    <redirect title="University of Velmont" />
    <revision>
      <id>14</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <text xml:space="preserve">#REDIRECT [[University of Velmont]]</text>
    </revision>
  </page>
  <page>
    <title>Talk:Askvik</title>
    <ns>1</ns>
    <id>15</id>
    <revision>
      <id>15</id>
      <timestamp>2026-01-01T00:00:00Z</timestamp>
      <text xml:space="preserve">Is the quay older than the village?</text>
    </revision>
  </page>
</mediawiki>
