"""These are the tables of the recipes, the dictionaries and the imports."""

from recipes.models.dictionary import Cue as Cue
from recipes.models.dictionary import CustomWord as CustomWord
from recipes.models.dictionary import Food as Food
from recipes.models.dictionary import InstalledDictionary as InstalledDictionary
from recipes.models.dictionary import StopWord as StopWord
from recipes.models.dictionary import SynonymGroup as SynonymGroup
from recipes.models.food_facts import Composition as Composition
from recipes.models.food_facts import Substitute as Substitute
from recipes.models.import_job import ImportJob as ImportJob
from recipes.models.known_dish import KnownDish as KnownDish
from recipes.models.need import Need as Need
from recipes.models.origin import Origin as Origin
from recipes.models.paste import Paste as Paste
from recipes.models.paste import PastedDish as PastedDish
from recipes.models.paste import PastedPicture as PastedPicture
from recipes.models.private import Offer as Offer
from recipes.models.private import PrivatePhoto as PrivatePhoto
from recipes.models.private import ShareLink as ShareLink
from recipes.models.recipe import Recipe as Recipe
from recipes.models.revision import Removal as Removal
from recipes.models.revision import Revision as Revision
